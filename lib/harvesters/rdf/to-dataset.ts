import type { DatasetDraft, DatasetKind } from "../../model/dataset/dataset";
import { type Description, isLiteral, type Value } from "../../model/dataset/statements";
import { duration } from "../../model/dataset/tidy";
import { frequencyOf } from "../../vocabulary/code-lists";
import { PROPERTIES } from "../../vocabulary/dcat-properties";
import { ALL_DATASETS, DATA_SERVICE, iri, type Name } from "../../vocabulary/namespaces";
import { describeIn, mainText } from "../shared/localised";
import { agentsOf, contactsOf, contributorsOf, fitsContributors } from "./agents";
import { distributionOf, endpointOf, FITTING_SERVICE } from "./distributions";
import { areasOf, fitsAreas, fitsPeriods, periodsOf, shapesOf } from "./extents";
import { citationOf, FITTING_RELATIONS, fitsCitations, relationsOf, themesOf } from "./references";
import { always, both, type Fits, onePlain, only, plain, restReader, single } from "./rest";
import { FITTING_TERMS, termsOf } from "./terms";
import {
  areDates,
  areLinks,
  codesOf,
  datesOf,
  extrasIn,
  labelsOf,
  languagesOf,
  localisedOf,
  plainOf,
  plainsOf,
  uriOf,
  valuesOf,
} from "./values";

const oncePerLanguage: Fits = (values) =>
  new Set(values.map((value) => isLiteral(value) && value["@language"])).size === values.length;

const isScale = (measurement: Value): boolean =>
  uriOf(valuesOf(measurement, "dqv:isMeasurementOf")[0]) === iri("geodcatap:spatialResolutionAsScale");

const FITTING_FIELDS: Partial<Record<Name, Fits>> = {
  ...FITTING_TERMS,
  ...FITTING_RELATIONS,
  "dct:title": oncePerLanguage,
  "dct:description": always,
  "dcat:keyword": always,
  "dcat:theme": always,
  "dct:publisher": single,
  "dct:creator": always,
  "dcat:contactPoint": always,
  "prov:qualifiedAttribution": fitsContributors,
  "dct:issued": areDates,
  "dct:modified": areDates,
  "dct:created": areDates,
  "dct:accrualPeriodicity": single,
  "dct:accrualPolicy": both(single, only("rdfs:label")),
  "dcat:version": onePlain,
  "dct:language": always,
  "dc:language": always,
  "dct:spatial": fitsAreas,
  "dct:temporal": fitsPeriods,
  "dct:identifier": always,
  "adms:identifier": only("skos:notation"),
  "dcat:landingPage": both(onePlain, areLinks),
  "dcat:distribution": always,
  "adms:versionNotes": onePlain,
  "schema:additionalProperty": only("schema:name", "schema:value"),
  "schema:isPartOf": fitsCitations,
  "dct:provenance": both(single, only("rdfs:label")),
  "dct:conformsTo": fitsCitations,
  "dcat:spatialResolutionInMeters": (values) => single(values) && Number(plainOf(values[0])) > 0,
  "dcat:temporalResolution": (values) => single(values) && !!duration(plainOf(values[0])),
  "dqv:hasQualityMeasurement": (values) => single(values) && values.every(isScale),
  "geodcatap:referenceSystem": only("dct:identifier"),
  "foaf:depiction": both(areLinks, fitsCitations),
  "dcatap:applicableLegislation": both(areLinks, plain),
  "dcatap:hvdCategory": areLinks,
};

const REST_OF: Record<DatasetKind, ReturnType<typeof restReader>> = {
  dataset: restReader(["dcat:Dataset", "dcat:Resource"], FITTING_FIELDS),
  series: restReader(["dcat:DatasetSeries", "dcat:Dataset", "dcat:Resource"], FITTING_FIELDS),
  service: restReader(["dcat:DataService", "dcat:Resource"], { ...FITTING_FIELDS, ...FITTING_SERVICE }),
};

function kindOfTypes(types: string[] = []): DatasetKind {
  if (types.includes(iri("dcat:DatasetSeries"))) return "series";
  return types.includes(DATA_SERVICE) && !types.some((type) => ALL_DATASETS.includes(type))
    ? "service"
    : "dataset";
}

/** Maps a DCAT or VoID dataset, series or service. DCAT feeds and SPARQL endpoints both come through here. */
export function descriptionToDataset(node: Description): DatasetDraft {
  const kind = kindOfTypes(node["@type"]);
  const languages = languagesOf(node);
  const values = (field: keyof typeof PROPERTIES): Value[] => valuesOf(node, ...PROPERTIES[field]);
  const citations = (...names: Name[]): DatasetDraft["conformsTo"] =>
    valuesOf(node, ...names).map((value) => citationOf(value, languages));
  const texts = describeIn(
    {
      title: localisedOf(node, ...PROPERTIES.title),
      description: localisedOf(node, ...PROPERTIES.description),
      keywords: localisedOf(node, ...PROPERTIES.keywords),
    },
    languages,
  );

  return {
    kind,
    ...texts,
    ...themesOf(node, texts.keywords, languages),
    publisher: agentsOf(values("publisher"), languages)[0],
    creators: agentsOf(values("creators"), languages),
    contacts: contactsOf(values("contacts"), languages),
    contributors: contributorsOf(values("contributors"), languages),
    ...termsOf(node, languages),
    issued: datesOf(node, ...PROPERTIES.issued)[0],
    modified: datesOf(node, ...PROPERTIES.modified).at(-1),
    created: datesOf(node, ...PROPERTIES.created)[0],
    updateFrequency: frequencyOf(codesOf(node, ...PROPERTIES.updateFrequency)[0]),
    version: plainsOf(node, ...PROPERTIES.version)[0],
    languages,
    ...areasOf(values("spatial"), languages),
    ...periodsOf(values("temporal")),
    identifiers: [
      ...plainsOf(node, "dct:identifier"),
      node["@id"],
      ...valuesOf(node, "adms:identifier").map(
        (other) => plainsOf(other, "skos:notation")[0] ?? plainOf(other),
      ),
      ...plainsOf(node, "owl:sameAs"),
    ],
    landingPage: plainsOf(node, ...PROPERTIES.landingPage)[0],
    distributions: [
      ...valuesOf(node, "dcat:distribution").map((file) => distributionOf(file, languages)),
      ...plainsOf(node, "void:dataDump").map((downloadUrl) => ({ downloadUrl })),
      ...plainsOf(node, "void:sparqlEndpoint").map((accessUrl) => ({ accessUrl, format: "SPARQL" })),
    ],
    extras: { ...extrasIn(node), version_notes: mainText(localisedOf(node, "adms:versionNotes"), languages) },
    service: kind === "service" ? endpointOf(node) : undefined,
    relations: relationsOf(node, languages),
    groups: citations(...PROPERTIES.groups),
    lineage: labelsOf(values("lineage"), languages).join("\n"),
    conformsTo: citations("dct:conformsTo"),
    resolution: resolutionOf(node),
    referenceSystems: values("referenceSystems").map(
      (system) => plainOf(system) ?? plainsOf(system, "dct:identifier", "dct:title")[0],
    ),
    thumbnails: citations(...PROPERTIES.thumbnails),
    legislation: plainsOf(node, ...PROPERTIES.legislation),
    hvdCategories: plainsOf(node, ...PROPERTIES.hvdCategories),
    statements: REST_OF[kind](node),
    given: {
      created: plainsOf(node, ...PROPERTIES.created),
      issued: plainsOf(node, ...PROPERTIES.issued),
      // A repeating interval says how often, not when.
      modified: plainsOf(node, ...PROPERTIES.modified).filter((text) => !/^R?\/?P/.test(text)),
      temporal: values("temporal").filter(isLiteral),
      bbox: shapesOf(values("spatial")),
    },
  };
}

function resolutionOf(node: Value): DatasetDraft["resolution"] {
  const [fraction] = plainsOf(valuesOf(node, "dqv:hasQualityMeasurement").find(isScale), "dqv:value");
  return {
    metres: Number(plainsOf(node, "dcat:spatialResolutionInMeters")[0]),
    scale: Math.round(1 / Number(fraction)),
    duration: plainsOf(node, "dcat:temporalResolution")[0],
  };
}
