import { CONTRIBUTOR_TYPES, RELATION_TYPES } from "@/lib/vocabulary/datacite";
import { boxOfGeoJson } from "../shared/geometry";
import { mainText, readLocalised } from "../shared/localised";
import { asObject, asObjects, asText, type JsonObject } from "../shared/loose-json";

const SPELLINGS = new Map(
  [...RELATION_TYPES.values(), ...CONTRIBUTOR_TYPES.values()].map((word) => [word.toLowerCase(), word]),
);

const idOf = (term: unknown): string | undefined => asText(asObject(term).id);

/** DataCite's word for a term of InvenioRDM's, which writes "iscitedby" and "translated-title". */
function wordOf(term: unknown): string | undefined {
  const id = idOf(term)?.toLowerCase();
  return id && (SPELLINGS.get(id) ?? id.replace(/(?:^|-)(\w)/g, (_, first: string) => first.toUpperCase()));
}

export const inWords = (texts: unknown): string | undefined => mainText(readLocalised(texts));

/** InvenioRDM's metadata is DataCite's under other names. Its licences need no guessing, and are left out. */
export function asDatacite({ metadata, pids, parent, updated, links }: JsonObject): JsonObject {
  const own = asObject(metadata);
  const names = [...Object.values(asObject(asObject(parent).pids)), ...Object.values(asObject(pids))];
  return {
    doi: asObject(asObject(pids).doi).identifier,
    identifiers: [...names, ...asObjects(own.identifiers)],
    url: asObject(links).self_html,
    updated,
    publisher: own.publisher,
    version: own.version,
    sizes: own.sizes,
    formats: own.formats,
    language: asObjects(own.languages).map(idOf),
    creators: asObjects(own.creators).map(agent),
    contributors: asObjects(own.contributors).map(agent),
    titles: [
      { title: own.title },
      ...asObjects(own.additional_titles).map(({ title, type, lang }) => ({
        title,
        titleType: wordOf(type) ?? "Other",
        lang: idOf(type) === "translated-title" ? idOf(lang) : undefined,
      })),
    ],
    // Only another abstract is a translation. Notes in some language add to the description.
    descriptions: [
      { description: own.description, descriptionType: "Abstract" },
      ...asObjects(own.additional_descriptions).map(({ description, type, lang }) => ({
        description,
        descriptionType: wordOf(type),
        lang: idOf(type) === "abstract" ? idOf(lang) : undefined,
      })),
    ],
    subjects: asObjects(own.subjects).map(({ subject, id, scheme }) => ({
      subject,
      valueUri: id,
      subjectScheme: scheme,
    })),
    dates: [
      { date: own.publication_date, dateType: "Issued" },
      ...asObjects(own.dates).map(({ date, type }) => ({ date, dateType: wordOf(type) })),
    ],
    relatedIdentifiers: asObjects(own.related_identifiers).map(({ identifier, relation_type }) => ({
      relatedIdentifier: identifier,
      relationType: wordOf(relation_type),
    })),
    fundingReferences: asObjects(own.funding).map(({ funder, award }) => ({
      funderName: asObject(funder).name,
      funderIdentifier: idOf(funder),
      funderIdentifierType: /^0[a-z\d]{6}\d\d$/.test(idOf(funder) ?? "") ? "ROR" : undefined,
      awardNumber: asObject(award).number,
      awardTitle: inWords(asObject(award).title),
    })),
    geoLocations: asObjects(asObject(own.locations).features).map(({ place, geometry }) => {
      const [westBoundLongitude, southBoundLatitude, eastBoundLongitude, northBoundLatitude] =
        boxOfGeoJson(geometry) ?? [];
      return {
        geoLocationPlace: place,
        geoLocationBox: { westBoundLongitude, southBoundLatitude, eastBoundLongitude, northBoundLatitude },
      };
    }),
  };
}

function agent({ person_or_org, affiliations, role }: JsonObject): JsonObject {
  const { name, identifiers } = asObject(person_or_org);
  return {
    name,
    nameIdentifiers: asObjects(identifiers).map(({ identifier, scheme }) => ({
      nameIdentifier: identifier,
      nameIdentifierScheme: scheme,
    })),
    affiliation: affiliations,
    contributorType: wordOf(role),
  };
}
