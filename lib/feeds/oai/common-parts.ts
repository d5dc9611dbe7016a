import { ACCESS_NAMES } from "@/lib/vocabulary/access-rights";
import type {
  Area,
  DatasetDocument,
  Distribution,
  Period,
  Terms,
  Translation,
} from "@/lib/model/dataset/dataset";
import { licenseReference } from "@/lib/model/dataset/labels";
import { type Tagged, taggedTexts } from "../texts";

// What Dublin Core and DataCite have the same gaps for.

/** Clients take the first of each element, so the main text goes first. */
export function mainFirst(document: DatasetDocument, field: keyof Translation): Tagged[] {
  if (!document.translations) return taggedTexts(document, field);
  const main = new Set([document[field]].flat());
  return taggedTexts(document, field).sort((a, b) => Number(main.has(b.text)) - Number(main.has(a.text)));
}

/** Each area, and what only the whole says. A reader finds the box around them again. */
export function areasOf({ spatial, areas }: DatasetDocument): Area[] {
  if (!areas) return spatial ? [spatial] : [];
  const names = new Set(areas.map(({ place }) => place));
  const others = spatial?.place?.split("; ").filter((name) => !names.has(name)) ?? [];
  const bbox = areas.some((area) => area.bbox) ? undefined : spatial?.bbox;
  return others.length || bbox ? [...areas, { place: others.join("; ") || undefined, bbox }] : areas;
}

export const periodsOf = ({ temporal, periods }: DatasetDocument): Period[] =>
  periods ?? (temporal ? [temporal] : []);

/** They go among the subjects, as they do in ISO. */
export const tagsOf = ({ legislation = [], hvdCategories = [] }: DatasetDocument): string[] => [
  ...legislation,
  ...hvdCategories,
];

export function statementsOf(terms: Terms): string[] {
  const access = terms.accessRights && ACCESS_NAMES[terms.accessRights].openaire;
  return [licenseReference(terms), terms.rights, access].filter((statement) => statement !== undefined);
}

/** Neither format has files, so a statement about one begins with its address. */
export function fileStatements(file: Distribution): string[] {
  const name = file.downloadUrl ?? file.accessUrl ?? file.title ?? "One file";
  return statementsOf(file).map((statement) => `${name}: ${statement}`);
}
