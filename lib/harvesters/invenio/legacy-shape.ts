import { findLicense } from "@/lib/vocabulary/licenses";
import { asObject, asObjects, asText, asTexts, type JsonObject, requireObjects } from "../shared/loose-json";

/** Zenodo's older shape as InvenioRDM's own. Zenodo sends it where the Accept header does not get through. */
export function asNative(record: JsonObject): JsonObject {
  if (!("conceptrecid" in record)) return record;
  const old = asObject(record.metadata);
  const licence = asText(asObject(old.license).id)?.replace(/^cc-zero$/, "cc0-1.0");
  const known = findLicense({ id: licence });
  const { journal, meeting, imprint, thesis, custom } = old;

  return {
    ...record,
    pids: { doi: { identifier: record.doi } },
    parent: {
      pids: { doi: { identifier: record.conceptdoi } },
      communities: { entries: asObjects(old.communities).map(({ id }) => ({ slug: id })) },
    },
    access: {
      status: old.access_right,
      files: (old.access_right ?? "open") === "open" ? "public" : "restricted",
      embargo: { until: old.embargo_date },
    },
    files: { entries: { ...requireObjects(record.files, "files") } },
    custom_fields: { journal, meeting, imprint, thesis, ...asObject(custom) },
    metadata: {
      ...old,
      resource_type: { id: asObject(old.resource_type).type },
      creators: asObjects(old.creators).map(agent),
      contributors: asObjects(old.contributors).map(agent),
      additional_descriptions: [
        { description: old.method, type: { id: "methods" } },
        { description: old.notes, type: { id: "other" } },
      ],
      subjects: [
        ...asTexts(old.keywords).map((subject) => ({ subject })),
        ...asObjects(old.subjects).map(({ term, identifier }) => ({ subject: term, id: identifier })),
      ],
      languages: [{ id: old.language }],
      dates: asObjects(old.dates).map(({ start, end, type }) => ({
        date: asTexts([start, end]).join("/"),
        type: { id: type },
      })),
      identifiers: old.alternate_identifiers,
      related_identifiers: asObjects(old.related_identifiers).map(({ identifier, relation }) => ({
        identifier,
        relation_type: { id: relation },
      })),
      rights: licence ? [{ id: licence, title: known?.label, link: known?.url }] : [],
      funding: asObjects(old.grants).map(({ funder, code, title }) => ({
        funder: { name: asObject(funder).name, id: asObject(funder).doi },
        award: { number: code, title },
      })),
      locations: {
        features: asObjects(old.locations).map(({ place, lon, lat }) => ({ place, geometry: [lon, lat] })),
      },
      references: asTexts(old.references).map((reference) => ({ reference })),
    },
  };
}

const agent = ({ name, affiliation, orcid, gnd, type }: JsonObject): JsonObject => ({
  person_or_org: {
    name,
    identifiers: Object.entries({ orcid, gnd }).map(([scheme, identifier]) => ({ scheme, identifier })),
  },
  affiliations: [{ name: affiliation }],
  role: { id: type },
});
