import { type PublicDataset, readPublicDatasets } from "@/lib/catalog/public-datasets";
import { type DatasetDocument, type Distribution, kindOf, type Terms } from "@/lib/model/dataset/dataset";
import { termsOfFile } from "@/lib/model/dataset/terms";
import { unlessNone } from "@/lib/model/dataset/tidy";
import { ACCESS_NAMES } from "@/lib/vocabulary/access-rights";
import { isUrl } from "@/lib/vocabulary/code-lists";
import { findFrequency } from "@/lib/vocabulary/frequencies";
import { findLanguage } from "@/lib/vocabulary/languages";
import { datasetUri } from "../identity";
import { SHAPES_3, usExtras } from "./us-extras";
import {
  agentOf,
  asUri,
  citationOf,
  commonFields,
  commonFileFields,
  conceptOf,
  conformanceOf,
  contactsOf,
  endpointFields,
  frequencyFields,
  licenseFields,
  locationsOf,
  parentsOf,
  periodsOf,
  publisherOf,
  relationsOf,
  type UsContext,
} from "./us-fields";

const TYPES = { dataset: "Dataset", series: "DatasetSeries", service: "DataService" };
/** The schema wants these as whole objects, not as links. */
const EMBEDDED = new Set(["inSeries", "servesDataset"]);

/** Datasets, series and services in DCAT-US 3. */
export async function us3Records(datasets: PublicDataset[], context: UsContext): Promise<object[]> {
  const ids = datasets
    .flatMap((dataset) => relationsOf(dataset, context))
    .flatMap(({ type, id }) => (id && EMBEDDED.has(type) ? id : []));
  const others = await readPublicDatasets({ ids: [...new Set(ids)] });
  const byId = new Map(others.map((other) => [other.id, other]));
  return datasets.map((dataset) => ({
    ...recordOf(dataset, context),
    ...relationFields(dataset, context, byId),
  }));
}

function recordOf(dataset: PublicDataset, context: UsContext): object {
  const { document } = dataset;
  const { concepts = [], conformsTo = [], themes, extras = {} } = document;
  const kind = kindOf(document);
  const { reachable, others } = contactsOf(dataset, context);
  const publisher = publisherOf(dataset);
  const creators = document.creators.map(agentOf);
  const responsible = {
    publisher: { ...organisationOf(["", ...parentsOf(publisher.statements)]), ...agentOf(publisher) },
    contactPoint: reachable,
  };
  const frequency = findFrequency(document.updateFrequency);

  return {
    "@id": datasetUri(dataset.id),
    "@type": TYPES[kind],
    ...commonFields(dataset, context),
    describedBy: dictionaryOf(extras.describedBy, extras.describedByType),
    ...usExtras(document.extras, "record", SHAPES_3),
    keyword: unlessNone(document.keywords),
    theme: unlessNone(
      themes.map((label) => conceptOf(concepts.find((one) => one.label === label) ?? { label })),
    ),
    subject: unlessNone(concepts.filter(({ label }) => !themes.includes(label)).map(conceptOf)),
    ...responsible,
    otherContactPoint: unlessNone(others),
    creator: kind === "service" ? unlessNone(creators) : creators[0],
    otherCreator: kind === "service" ? undefined : unlessNone(creators.slice(1)),
    ...rightsOf(document),
    spatial: locationsOf(document),
    temporal: periodsOf(document),
    ...frequencyFields(document.updateFrequency, frequency?.interval ?? frequency?.iso),
    language: languagesOf(document.languages),
    landingPage: { title: document.title, accessURL: asUri(document.landingPage) ?? datasetUri(dataset.id) },
    conformsTo: unlessNone(conformsTo.filter(({ result }) => !result).map(citationOf)),
    conformance: conformsTo.some(({ result }) => result) ? conformsTo.map(conformanceOf) : undefined,
    ...(kind === "service" && endpointFields(document.service)),
    distribution: unlessNone(
      document.distributions.map((file) => distributionOf(file, document, responsible)),
    ),
  };
}

function relationFields(
  dataset: PublicDataset,
  context: UsContext,
  others: Map<string, PublicDataset>,
): object {
  const relations = relationsOf(dataset, context);
  const ofType = (wanted: string) => relations.filter(({ type }) => type === wanted);
  const links = (type: string) =>
    unlessNone(ofType(type).flatMap(({ target }) => (isUrl(target) && asUri(target)) || []));
  const embedded = (type: string, named: string) =>
    unlessNone(
      ofType(type).flatMap(({ id = "", target }) => {
        const other = others.get(id);
        if (!other) return [];
        const { title, description = title } = other.document;
        const contactPoint = contactsOf(other, context).reachable;
        return { "@id": target, "@type": named, identifier: target, title, description, contactPoint };
      }),
    );
  return {
    inSeries: embedded("inSeries", TYPES.series),
    servesDataset: embedded("servesDataset", TYPES.dataset),
    relation: links("relation"),
    isReferencedBy: links("isReferencedBy"),
  };
}

function organisationOf([name, ...parents]: string[]): object {
  return { name, subOrganizationOf: parents.length ? [organisationOf(parents)] : undefined };
}

function rightsOf({ rights, accessRights }: Terms): object {
  return { rights: rights && [rights], accessRights: accessRights && ACCESS_NAMES[accessRights].us };
}

function languagesOf(languages: string[] = []): string[] | undefined {
  const tags = languages.flatMap((language) => findLanguage(language)?.tag ?? language);
  return unlessNone([...new Set(tags)].filter((tag) => tag.length === 2));
}

function dictionaryOf(url: string | undefined, mediaType: string | undefined): object | undefined {
  return url && isUrl(url) ? { accessURL: asUri(url), mediaType } : undefined;
}

/** A service must name who answers for it, and for that it has only its dataset's publisher and contacts. */
function distributionOf(file: Distribution, document: DatasetDocument, responsible: object): object {
  const { service, extras = {} } = file;
  const endpointUrl = service?.endpointUrl ?? file.accessUrl;
  return {
    "@type": "Distribution",
    conformsTo:
      extras.conformsTo && isUrl(extras.conformsTo) ? [citationOf({ url: extras.conformsTo })] : undefined,
    ...usExtras(file.extras, "file", SHAPES_3),
    ...commonFileFields(file),
    mediaType: file.mediaType,
    byteSize: file.byteSize?.toString(),
    describedBy: dictionaryOf(file.describedBy, file.describedByType),
    language: languagesOf(file.languages),
    ...licenseFields(termsOfFile(file, document)),
    ...rightsOf(file),
    accessService: service && [
      {
        "@id": asUri(service.uri),
        title: service.title ?? file.title ?? document.title,
        ...endpointFields({ ...service, endpointUrl }),
        ...responsible,
      },
    ],
  };
}
