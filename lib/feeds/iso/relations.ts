import type { PublicDataset } from "@/lib/catalog/public-datasets";
import type { ResolveRelation } from "@/lib/catalog/relations";
import type { Relation } from "@/lib/model/dataset/dataset";
import { publicUrl } from "../identity";
import { xmlText } from "../xml";
import { NAMESPACES } from "./schema";
import { anyUri, citation, code, each, identifier, nil, object, text } from "./values";

const ASSOCIATIONS = new Map([
  ["inSeries", "largerWorkCitation"],
  ["isPartOf", "largerWorkCitation"],
  ["hasPart", "isComposedOf"],
  ["references", "crossReference"],
  ["isDerivedFrom", "source"],
  ["requires", "dependency"],
  ["isNewVersionOf", "revisionOf"],
]);

/** A relation, and the id of the public record here that it leads to. */
export type Tie = Relation & { id?: string };

export interface Ties {
  parent?: Tie;
  served: Tie[];
  others: Tie[];
}

export function tiesOf(dataset: PublicDataset, resolve: ResolveRelation): Ties {
  const { relations = [], kind } = dataset.document;
  const ties = relations.map((relation) => ({ ...relation, id: resolve(dataset, relation.target) }));
  const isServed = ({ type }: Tie): boolean => kind === "service" && type === "servesDataset";
  const parent = ties.find(({ type }) => type === (kind === "service" ? "isPartOf" : "inSeries"));
  return {
    parent,
    served: ties.filter(isServed),
    others: ties.filter((tie) => tie !== parent && !isServed(tie)),
  };
}

export const parentIdentifier = ({ parent }: Ties): string =>
  text("gmd:parentIdentifier", parent?.id ?? parent?.target);

export function operatesOn({ id, target, title }: Tie): string {
  const href = target.includes("://") ? anyUri(target) : undefined;
  const link = id ? linkTo(id) : href ? ` xlink:href="${xmlText(href)}"` : ` uuidref="${xmlText(target)}"`;
  return `<srv:operatesOn${link}${title ? ` xlink:title="${xmlText(title)}"` : ""}/>`;
}

/** The attributes by which a property refers to one of this catalog's records. */
export function linkTo(id: string): string {
  const request = `request=GetRecordById&outputSchema=${NAMESPACES.gmd}&elementSetName=full&id=${id}`;
  return ` uuidref="${id}" xlink:href="${xmlText(publicUrl(`/csw?service=CSW&version=2.0.2&${request}`))}"`;
}

export const aggregationInfo = ({ others }: Ties): string =>
  each(others, ({ type, id, target, title }) =>
    object(
      "gmd:aggregationInfo",
      "gmd:MD_AggregateInformation",
      (title ? citation("gmd:aggregateDataSetName", { title }) : "") +
        identifier("gmd:aggregateDataSetIdentifier", id ?? target) +
        (code("gmd:associationType", "gmd:DS_AssociationTypeCode", ASSOCIATIONS.get(type)) ||
          nil("gmd:associationType")),
    ),
  );
