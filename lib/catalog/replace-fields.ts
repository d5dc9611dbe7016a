import {
  type DatasetDocument,
  type DatasetField,
  type Distribution,
  Terms,
  type Translation,
} from "@/lib/model/dataset/dataset";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import type { Statements } from "@/lib/model/dataset/statements";
import { PROPERTIES } from "@/lib/vocabulary/dcat-properties";
import { iri, type Name } from "@/lib/vocabulary/namespaces";
import { withoutReplacedValues } from "./scrub-statements";

const TRANSLATED = ["title", "description", "keywords"] as const;
/** Fields that say in detail what another sums up. */
const DETAILS: Partial<Record<DatasetField, DatasetField>> = { spatial: "areas", temporal: "periods" };
const PROPERTIES_OF: Partial<Record<DatasetField, Name[]>> = {
  ...PROPERTIES,
  translations: TRANSLATED.flatMap((field) => PROPERTIES[field]),
  // Conditions of access and long terms of use are read as rights.
  rights: [...PROPERTIES.rights, ...PROPERTIES.accessRights],
};

/**
 * Takes some of a document's fields from another, with all else that would give their old values away: their
 * translations and details, the slug that spells the title out, the same term on each file that both have,
 * and the statements that repeat them.
 */
export function replaceFields(
  document: DatasetDocument,
  fields: readonly DatasetField[],
  from: Partial<DatasetDocument>,
): DatasetDocument {
  const pick = <Source extends object>(source: Source, names: readonly (keyof Source)[]): Partial<Source> =>
    Object.fromEntries(names.map((name) => [name, source[name]])) as Partial<Source>;

  const translated = TRANSLATED.filter((field) => fields.includes(field));
  const languages = Object.keys({
    ...document.translations,
    ...(translated.length > 0 && from.translations),
  });
  const translations = Object.fromEntries(
    languages.map((language): [string, Translation] => [
      language,
      { ...document.translations?.[language], ...pick(from.translations?.[language] ?? {}, translated) },
    ]),
  );
  const isRetitled = fields.includes("title") && from.title !== document.title;
  const slug = isRetitled ? from.slug : document.slug;

  const terms = Terms.keyof().options.filter((term) => fields.includes(term));
  const theirFiles = byAddress(terms.length > 0 ? (from.distributions ?? []) : []);
  const distributions = [...byAddress(document.distributions)].map(([address, file]) => {
    const theirs = theirFiles.get(address);
    const statements = replaceStatements(file, terms, theirs);
    return theirs ? { ...file, ...pick(theirs, terms), statements } : { ...file, statements };
  });

  const hasNewWords = fields.includes("keywords") || fields.includes("themes");
  const replaced = normaliseDataset({
    ...document,
    translations,
    slug,
    distributions,
    concepts: hasNewWords ? [...(from.concepts ?? []), ...(document.concepts ?? [])] : document.concepts,
    statements: replaceStatements(document, fields, from),
    ...pick(from, [...fields, ...fields.flatMap((field) => DETAILS[field] ?? [])]),
  });
  const scrubbed = withoutReplacedValues(replaced, document, fields);
  return scrubbed === replaced ? replaced : normaliseDataset(scrubbed);
}

type Holder = Pick<DatasetDocument, "statements">;

function replaceStatements(
  { statements }: Holder,
  fields: readonly DatasetField[],
  from: Holder | undefined,
): Statements | undefined {
  if (!statements && !from?.statements) return undefined;
  const predicates = fields.flatMap((field) => PROPERTIES_OF[field] ?? []).map((name) => iri(name) as Name);
  return { ...statements, ...Object.fromEntries(predicates.map((one) => [one, from?.statements?.[one]])) };
}

/** Files that share an address, as a service's layers do, are told apart by their order. */
function byAddress(files: readonly Distribution[]): Map<string, Distribution> {
  const counts = new Map<string, number>();
  return new Map(
    files.map((file) => {
      const address = file.downloadUrl ?? file.accessUrl ?? "";
      counts.set(address, (counts.get(address) ?? 0) + 1);
      return [`${counts.get(address)} ${address}`, file];
    }),
  );
}
