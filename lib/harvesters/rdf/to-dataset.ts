import type { Agent, DatasetDraft, Distribution } from "../../model/dataset";
import { normaliseDate } from "../../model/dates";
import {
  authorityCode,
  fileTypeOf,
  frequencyOf,
  isUrl,
  languageOf,
  mailboxOf,
  periodOf,
  termsOfUse,
  themeOf,
} from "../shared/dcat-terms";
import { boxOf } from "../shared/geometry";
import { describeIn, mainText } from "../shared/localised";
import type { Description, Value } from "./graph";
import { isLiteral, labelOf, labelsOf, localisedOf, plainOf, plainsOf, valuesOf } from "./values";
import type { Name } from "./vocabulary";

/** Maps a DCAT or VoID dataset. DCAT feeds and SPARQL endpoints both come through here. */
export function descriptionToDataset(node: Description): DatasetDraft {
  const languages = codesOf(node, "dct:language", "dc:language").map(languageOf);
  const files = valuesOf(node, "dcat:distribution");
  // DCAT-AP licenses each distribution and not the dataset.
  const [licence] = [node, ...files].flatMap((holder) => valuesOf(holder, "dct:license", "schema:license"));
  const terms = termsOf(licence, languages);
  const rights = [...valuesOf(node, "dct:accessRights"), ...valuesOf(node, "dct:rights", "dc:rights")];
  const agents = (...names: Name[]): Agent[] => agentsOf(valuesOf(node, ...names), languages);

  return {
    ...describeIn(
      {
        title: localisedOf(node, "dct:title", "dc:title", "schema:name", "rdfs:label"),
        description: localisedOf(
          node,
          "dct:description",
          "dc:description",
          "schema:description",
          "rdfs:comment",
        ),
        keywords: localisedOf(node, "dcat:keyword", "schema:keywords"),
      },
      languages,
    ),
    themes: labelsOf(valuesOf(node, "dcat:theme", "dct:subject"), languages).map(themeOf),
    publisher: agents("dct:publisher", "dc:publisher", "schema:publisher")[0],
    creators: agents("dct:creator", "dc:creator", "schema:creator"),
    contacts: agents("dcat:contactPoint", "adms:contactPoint", "schema:contactPoint"),
    license: terms.license,
    rights: [...labelsOf(rights, languages).map(authorityCode), terms.rights ?? ""].join("\n"),
    issued: datesOf(node, "dct:issued", "dct:created", "schema:datePublished", "schema:dateCreated")[0],
    modified: datesOf(node, "dct:modified", "schema:dateModified").at(-1),
    updateFrequency: frequencyOf(codesOf(node, "dct:accrualPeriodicity")[0]),
    version: plainsOf(node, "dcat:version", "owl:versionInfo", "adms:version", "schema:version")[0],
    languages,
    spatial: spatialOf(valuesOf(node, "dct:spatial"), languages),
    temporal: temporalOf(valuesOf(node, "dct:temporal")),
    identifiers: [
      ...plainsOf(node, "dct:identifier"),
      node["@id"],
      ...valuesOf(node, "adms:identifier").map(
        (other) => plainsOf(other, "skos:notation")[0] ?? plainOf(other),
      ),
      ...plainsOf(node, "owl:sameAs"),
    ],
    landingPage: plainsOf(node, "dcat:landingPage", "foaf:homepage", "foaf:page", "schema:url")[0],
    distributions: [
      ...files.map((file) => distributionOf(file, languages)),
      ...plainsOf(node, "void:dataDump").map((downloadUrl) => ({ downloadUrl })),
      ...plainsOf(node, "void:sparqlEndpoint").map((accessUrl) => ({ accessUrl, format: "SPARQL" })),
    ],
    extras: {
      provenance: labelsOf(valuesOf(node, "dct:provenance"), languages).join("\n"),
      version_notes: mainText(localisedOf(node, "adms:versionNotes"), languages),
      conforms_to: labelsOf(valuesOf(node, "dct:conformsTo"), languages).join("\n"),
      is_part_of: plainsOf(node, "dcat:inSeries", "dct:isPartOf").join("\n"),
    },
  };
}

/** For values from a code list, where an IRI says more than a label in some language. */
function codesOf(node: Value, ...names: Name[]): string[] {
  return valuesOf(node, ...names).flatMap((value) => {
    const id = plainOf(value);
    const isKnown = id && /europa\.eu|iana\.org|loc\.gov|purl\.org/.test(id);
    return (isKnown ? id : (labelOf(value) ?? id)) ?? [];
  });
}

/** Earliest first. */
function datesOf(node: Value, ...names: Name[]): string[] {
  return plainsOf(node, ...names)
    .flatMap((text) => normaliseDate(text) ?? [])
    .sort();
}

function agentsOf(values: Value[], languages: string[]): Agent[] {
  const names = labelsOf(values.filter(isLiteral), languages).map((name) => ({ name }));
  const nodes = values.filter((value) => !isLiteral(value));
  return [...nodes.map((node) => agentOf(node, languages)), ...names];
}

function agentOf(node: Value, languages: string[]): Agent {
  // vCard 3 wraps an address in a node of its own.
  const reach = (...names: Name[]): string | undefined => {
    const [value] = valuesOf(node, ...names);
    return plainsOf(value, "vcard:hasValue", "rdf:value")[0] ?? plainOf(value);
  };
  const name =
    labelOf(node, languages) ??
    labelsOf(
      valuesOf(node, "vcard:organization-name", "vcard:hasOrganizationName", "vcard:organization-unit"),
      languages,
    )[0];
  const email = mailboxOf(reach("vcard:hasEmail", "foaf:mbox", "schema:email"));
  return {
    name,
    email,
    phone: reach("vcard:hasTelephone", "foaf:phone", "schema:telephone"),
    url:
      reach("foaf:homepage", "vcard:hasURL", "foaf:workplaceHomepage", "schema:url") ??
      (name || email ? undefined : plainOf(node)),
  };
}

function termsOf(licence: Value | undefined, languages: string[]): Pick<DatasetDraft, "license" | "rights"> {
  if (!licence || isLiteral(licence)) return termsOfUse(plainOf(licence));
  const url = plainOf(licence) ?? plainsOf(licence, "owl:sameAs", "dct:source", "foaf:page")[0];
  const id = plainsOf(licence, "dct:identifier")[0] ?? (url && authorityCode(url));
  return { license: { id: id && !isUrl(id) ? id : undefined, title: labelOf(licence, languages), url } };
}

function spatialOf(locations: Value[], languages: string[]): DatasetDraft["spatial"] {
  const shapesOf = (location: Value): Value[] =>
    valuesOf(location, "dcat:bbox", "locn:geometry", "gsp:asWKT", "gsp:hasGeometry", "dcat:centroid").flatMap(
      (shape) => (isLiteral(shape) ? shape : valuesOf(shape, "gsp:asWKT", "gsp:asGeoJSON")),
    );
  const boxIn = (value: Value) => (isLiteral(value) && boxOf(value["@value"])) || undefined;
  const boxes = [...locations.flatMap(shapesOf), ...locations].map(boxIn);
  // WKT cannot say that a box crosses the antimeridian, but GeoJSON beside it can.
  const crossing = locations
    .flatMap((location) => valuesOf(location, "locn:geometry"))
    .map(boxIn)
    .find((box) => box && box[0] > box[2]);
  const bbox = crossing ?? boxes.find(Boolean);
  const places = labelsOf(
    locations.filter((location) => !boxIn(location)),
    languages,
  );
  return { bbox, place: places.map(authorityCode).join(", ") };
}

function temporalOf(periods: Value[]): DatasetDraft["temporal"] {
  const ends = (side: "start" | "end", instant: Name, ...names: Name[]): string[] =>
    periods
      .flatMap((period) => {
        if (isLiteral(period)) return normaliseDate(periodOf(period["@value"])?.[side]) ?? [];
        const instants = valuesOf(period, instant);
        return [
          ...datesOf(period, ...names),
          ...instants.flatMap((at) =>
            datesOf(at, "time:inXSDDateTimeStamp", "time:inXSDDateTime", "time:inXSDDate"),
          ),
        ];
      })
      .sort();
  return {
    start: ends("start", "time:hasBeginning", "dcat:startDate", "schema:startDate")[0],
    end: ends("end", "time:hasEnd", "dcat:endDate", "schema:endDate").at(-1),
  };
}

function distributionOf(file: Value, languages: string[]): Distribution {
  // ArcGIS Hub misspells both names.
  const [downloadUrl] = plainsOf(file, "dcat:downloadURL", "dcat:downloadUrl");
  const [accessUrl] = plainsOf(file, "dcat:accessURL", "dcat:accessUrl");
  const [service] = valuesOf(file, "dcat:accessService", "dcatapi:accessService");
  const textOf = (...names: Name[]): string | undefined =>
    mainText(localisedOf(file, ...names), languages) ?? mainText(localisedOf(service, ...names), languages);
  // Most standards that a file conforms to are profiles, not dictionaries of its columns.
  const schema = valuesOf(file, "dct:conformsTo").find(
    (standard) =>
      valuesOf(standard, "dcat:mediaType", "foaf:page").length || plainOf(standard)?.endsWith(".json"),
  );
  const [describedByType] = schema ? codesOf(schema, "dcat:mediaType") : [];
  const endpoint =
    plainsOf(service, "dcat:endpointURL")[0] ??
    (downloadUrl ? undefined : (plainOf(service) ?? plainOf(file)));
  return {
    id: plainsOf(file, "dct:identifier")[0] ?? plainOf(file),
    title: textOf("dct:title", "rdfs:label"),
    description: textOf("dct:description"),
    downloadUrl,
    // DCAT-AP demands an access URL, so a plain file repeats its download URL there.
    accessUrl: accessUrl === downloadUrl ? endpoint : accessUrl,
    ...fileTypeOf(codesOf(file, "dct:format")[0], codesOf(file, "dcat:mediaType")[0]),
    byteSize: Number(plainsOf(file, "dcat:byteSize")[0]),
    modified: datesOf(file, "dct:modified").at(-1),
    describedBy: plainsOf(schema, "foaf:page")[0] ?? plainOf(schema),
    describedByType: fileTypeOf(undefined, describedByType).mediaType,
  };
}
