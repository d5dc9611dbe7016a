import type { PublicDataset } from "@/lib/catalog/public-datasets";
import type { Agent, DatasetDocument, Translation } from "@/lib/model/dataset/dataset";
import { formatLabel, licenseLabel } from "@/lib/model/dataset/labels";
import { ACCESS_NAMES } from "@/lib/vocabulary/access-rights";
import { findLanguage, languageTag } from "@/lib/vocabulary/languages";
import { findTopicCategory } from "@/lib/vocabulary/themes";
import { periodsOf, tagsOf } from "../oai/common-parts";
import { taggedTexts } from "../texts";

type Values = (string | number | undefined)[];

export interface Property {
  type: "text" | "date" | "number";
  valuesOf(document: DatasetDocument, dataset: PublicDataset): Values;
  /** Each value is a text of the document, letter for letter. */
  isVerbatim?: boolean;
  /** Brings what a client asks for to the spelling of the values. */
  spell?(asked: string): string | undefined;
}

const text = (valuesOf: Property["valuesOf"], spell?: Property["spell"]): Property => ({
  type: "text",
  valuesOf,
  spell,
});
const verbatim = (valuesOf: Property["valuesOf"]): Property => ({ type: "text", valuesOf, isVerbatim: true });
const date = (valuesOf: Property["valuesOf"]): Property => ({ type: "date", valuesOf });
const number = (valuesOf: Property["valuesOf"]): Property => ({ type: "number", valuesOf });

const inAnyLanguage = (document: DatasetDocument, field: keyof Translation): string[] =>
  taggedTexts(document, field).map((tagged) => tagged.text);

const subjectsOf = (document: DatasetDocument): string[] => [
  ...inAnyLanguage(document, "keywords"),
  ...document.themes,
  ...tagsOf(document),
];

const agentsOf = ({ publisher, creators, contacts, contributors = [] }: DatasetDocument): Agent[] =>
  [publisher ?? [], creators, contacts, contributors].flat();

const related = (...types: string[]): Property =>
  verbatim(({ relations = [] }) =>
    relations.filter(({ type }) => types.includes(type)).map(({ target }) => target),
  );

const termsOfUse = text((document) => [document.rights, licenseLabel(document), document.license?.url]);
const language = text(
  ({ languages }) => languages.map((one) => findLanguage(one)?.tag ?? one),
  (asked) => languageTag(asked)?.split("-")[0],
);

/** What can be asked of a record by reading its document, under the names of CSW, its ISO profile and INSPIRE. */
export const PROPERTIES = {
  AnyText: verbatim((document) => [
    ...inAnyLanguage(document, "title"),
    ...inAnyLanguage(document, "description"),
    ...subjectsOf(document),
    ...document.identifiers,
    document.spatial?.place,
    ...agentsOf(document).map(({ name }) => name),
    ...document.distributions.flatMap(({ title, format, description }) => [title, format, description]),
  ]),
  Identifier: text(({ identifiers }, { id }) => [id, ...identifiers]),
  Title: text((document) => inAnyLanguage(document, "title")),
  Abstract: verbatim((document) => inAnyLanguage(document, "description")),
  Subject: text(subjectsOf),
  Format: text(({ distributions }) =>
    distributions.flatMap((file) => [file.format, file.mediaType, formatLabel(file)]),
  ),
  Creator: verbatim(({ creators }) => creators.map(({ name }) => name)),
  Publisher: verbatim(({ publisher }) => [publisher?.name]),
  Language: language,
  ResourceLanguage: language,
  TopicCategory: text(({ themes }) => themes.map((theme) => findTopicCategory(theme)?.code)),
  ServiceType: verbatim(({ service }) => [service?.type]),
  OrganisationName: verbatim((document) =>
    agentsOf(document).flatMap(({ name, affiliation }) => [name, affiliation]),
  ),
  ResourceIdentifier: verbatim(({ identifiers }) => identifiers),
  ParentIdentifier: related("inSeries", "isPartOf"),
  OperatesOn: related("servesDataset"),
  CreationDate: date(({ created }) => [created]),
  PublicationDate: date(({ issued }) => [issued]),
  RevisionDate: date(({ modified }) => [modified]),
  TempExtent_begin: date((document) => periodsOf(document).map(({ start }) => start)),
  TempExtent_end: date((document) => periodsOf(document).map(({ end }) => end)),
  Denominator: number(({ resolution }) => [resolution?.scale]),
  DistanceValue: number(({ resolution }) => [resolution?.metres]),
  Degree: text(({ conformsTo = [] }) =>
    conformsTo.map(({ result }) => (result === "untested" ? undefined : String(!result))),
  ),
  Lineage: verbatim(({ lineage }) => [lineage]),
  ResponsiblePartyRole: text(({ publisher, creators, contacts, contributors = [] }) => [
    publisher && "publisher",
    creators[0] && "author",
    contacts[0] && "pointOfContact",
    ...contributors.map(({ role }) => role),
  ]),
  AccessConstraints: text(({ accessRights }) => [
    accessRights,
    accessRights && ACCESS_NAMES[accessRights].eu,
  ]),
  OtherConstraints: termsOfUse,
  ConditionApplyingToAccessAndUse: termsOfUse,
  SpecificationTitle: verbatim(({ conformsTo = [] }) => conformsTo.map(({ title }) => title)),
  SpecificationDate: date(({ conformsTo = [] }) => conformsTo.map(({ issued }) => issued)),
  SpecificationDateType: text(({ conformsTo = [] }) =>
    conformsTo.map(({ issued }) => issued && "publication"),
  ),
} satisfies Record<string, Property>;

export type PropertyName = keyof typeof PROPERTIES;
