import fc from "fast-check";
import type { PublicDataset } from "@/lib/catalog/public-datasets";
import type { DatasetDraft } from "@/lib/model/dataset/dataset";
import { normaliseDataset } from "@/lib/model/dataset/normalise";

/** A public dataset that has no original, and so is generated. */
export const madeUp = (draft: DatasetDraft): PublicDataset => ({
  key: 0,
  id: "made-up",
  remoteId: "made-up",
  repositoryId: "none",
  repositoryName: "Test catalog",
  protocol: "ckan",
  revisionId: 0,
  document: normaliseDataset(draft),
  namesSource: true,
  createdAt: new Date(0),
  revisedAt: new Date(0),
  changedAt: new Date("2026-02-03T04:05:06.789Z"),
});

const maybe = <T>(value: fc.Arbitrary<T>) => fc.option(value, { nil: undefined });
const some = <T>(value: fc.Arbitrary<T>) => fc.array(value, { maxLength: 3 });

const text = fc
  .array(fc.constantFrom("Böden", "x", " ", "&", "<b>", '"', "'", "]]>", "🌊", "&amp;", "%", "#"), {
    maxLength: 5,
  })
  .map((pieces) => `A${pieces.join("")}z`);
const url = fc.nat(999).map((number) => `https://example.org/item?id=${number}&lang=de`);
const date = fc.constantFrom(
  "1999",
  "2021-03",
  "2024-02-29",
  "2024-05-06T07:08:09Z",
  "2024-05-06T07:08:09.120Z",
);
const agent = fc.record({
  name: text,
  email: maybe(fc.constant("desk@example.org")),
  phone: maybe(fc.constant("+41 00 000 00 00")),
  url: maybe(url),
  uri: maybe(url),
});
const cited = fc.record({ title: text, url: maybe(url), issued: maybe(date) });
const degrees = (limit: number) =>
  fc.oneof(fc.integer({ min: -limit, max: limit }), fc.constantFrom(1e-7, -0.25));

/** Documents that say only what ISO 19139 has a place for. */
export const expressible = fc
  .record({
    title: text,
    description: maybe(text.map((line) => `${line}\r\n\r\n${line}`)),
    french: maybe(
      fc.record({
        title: text.map((title) => `Le ${title}`),
        description: maybe(text),
        keywords: some(text),
      }),
    ),
    concepts: fc.uniqueArray(fc.record({ label: text, uri: maybe(url), scheme: maybe(cited) }), {
      minLength: 1,
      maxLength: 4,
      selector: ({ label }) => label.replace(/\s+/g, " "),
    }),
    themes: fc.subarray(["Inland waters", "Biota", "Imagery base maps earth cover"]),
    publisher: agent,
    creators: some(
      fc
        .tuple(agent, maybe(text))
        .map(([who, affiliation]) => ({ ...who, affiliation: affiliation && `At ${affiliation}` })),
    ),
    contacts: some(agent),
    contributors: maybe(agent.map((who) => [{ ...who, role: "custodian" }])),
    license: maybe(
      fc.record({ title: text, url: fc.constant("https://creativecommons.org/licenses/by/4.0/") }),
    ),
    rights: maybe(text.map((words) => `Ask: ${words}`)),
    accessRights: maybe(fc.constantFrom("public", "restricted", "non-public")),
    created: maybe(date),
    issued: date,
    modified: date,
    updateFrequency: maybe(fc.constantFrom("daily", "annually", "asNeeded")),
    version: maybe(text),
    languages: fc.subarray(["de", "fr-ch", "en"], { minLength: 1 }),
    spatial: maybe(
      fc.record({
        bbox: maybe(fc.tuple(degrees(179), degrees(90), degrees(179), degrees(90))),
        place: maybe(text),
        uri: maybe(url),
      }),
    ),
    temporal: maybe(fc.record({ start: maybe(date), end: maybe(date) })),
    identifiers: some(text),
    distributions: some(
      fc.record({
        title: maybe(text),
        description: maybe(text),
        downloadUrl: fc.nat(99).map((number) => `https://example.org/${number}.csv`),
        format: fc.constant("CSV"),
        mediaType: maybe(fc.constant("text/csv")),
      }),
    ),
    extras: fc.record({ purpose: maybe(text), credit: maybe(text), status: maybe(fc.constant("onGoing")) }),
    kind: maybe(fc.constant("series")),
    relations: maybe(
      fc.tuple(text, url, maybe(text)).map(([series, target, title]) => [
        { type: "inSeries", target: series },
        { type: "isDerivedFrom", target, title },
      ]),
    ),
    lineage: maybe(text),
    conformsTo: some(
      fc
        .tuple(cited, maybe(fc.constantFrom("failed", "untested")))
        .map(([one, result]) => ({ ...one, result })),
    ),
    resolution: fc.record({
      metres: maybe(fc.constantFrom(0.5, 1e-7, 30)),
      scale: maybe(fc.constant(25_000)),
    }),
    referenceSystems: fc.subarray(["http://www.opengis.net/def/crs/EPSG/0/4326", "Local grid"]),
    thumbnails: some(fc.record({ url, title: maybe(text) })),
  })
  .map(({ french, ...draft }): DatasetDraft => {
    const own = {
      title: draft.title,
      description: draft.description,
      keywords: draft.concepts.map(({ label }) => label),
    };
    const fr = french && { ...french, description: draft.description && french.description };
    return { ...draft, ...own, translations: fr && { de: own, fr } } as DatasetDraft;
  });

const anything = fc.oneof(text, fc.string({ unit: "binary" }), fc.string());
const address = fc
  .array(fc.constantFrom(..."/?#[]%:@ |\\^{}<>\"'é", "%2", "%20", "a", "80", "example.org"), { maxLength: 8 })
  .map((pieces) => `http://${pieces.join("")}`);
const loose = <Key extends string>(values: Record<Key, fc.Arbitrary<unknown>>) =>
  fc.record(values, { requiredKeys: [] });
const anyAgent = loose({
  name: anything,
  email: anything,
  url: address,
  uri: address,
  affiliation: anything,
  role: anything,
});
const anyCitation = loose({ id: anything, title: anything, url: address, issued: date });
const anyService = loose({ type: anything, endpointUrl: address, endpointDescription: address });
const anyNumber = fc.double({ noNaN: true });

/** Documents with gaps and slips wherever the model lets them through. */
export const careless = loose({
  description: anything,
  translations: fc.dictionary(
    fc.constantFrom("de", "fr-CH", "en-t-de", "xx", "no language"),
    loose({ title: anything, description: anything, keywords: some(anything) }),
  ),
  keywords: some(anything),
  themes: some(
    fc.oneof(anything, address, fc.constantFrom("ENVI", "Umwelt", "http://inspire.ec.europa.eu/theme/lc")),
  ),
  publisher: anyAgent,
  creators: some(anyAgent),
  contacts: some(anyAgent),
  contributors: some(anyAgent),
  license: anyCitation,
  updateFrequency: fc.oneof(anything, fc.constantFrom("hourly", "R/P0.5D", "R/P7Y")),
  languages: some(fc.oneof(anything, fc.constantFrom("ger", "de_CH"))),
  areas: some(
    loose({
      place: anything,
      uri: address,
      bbox: fc.tuple(degrees(179), degrees(90), degrees(179), degrees(90)),
    }),
  ),
  periods: some(loose({ start: date, end: date })),
  landingPage: address,
  distributions: some(
    loose({
      title: anything,
      downloadUrl: address,
      accessUrl: address,
      format: anything,
      byteSize: anyNumber,
      license: anyCitation,
      service: anyService,
    }),
  ),
  extras: loose({ status: anything }),
  kind: fc.constantFrom("series", "service"),
  service: anyService,
  relations: some(
    loose({
      type: fc.constantFrom("servesDataset", "inSeries", "isPartOf", "cites"),
      target: fc.oneof(anything, address),
      title: anything,
    }),
  ),
  conformsTo: some(anyCitation),
  resolution: loose({ metres: anyNumber, scale: anyNumber }),
  referenceSystems: some(fc.oneof(anything, address)),
  thumbnails: some(anyCitation),
  legislation: some(address),
  hvdCategories: some(address),
}).map((draft) => ({ ...draft, title: "Careless" }) as DatasetDraft);
