import fc from "fast-check";
import { Parser, Store } from "n3";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { replaceFields } from "@/lib/catalog/replace-fields";
import { db } from "@/lib/db";
import { datasetUri } from "@/lib/feeds/identity";
import { preferredSyntax } from "@/lib/feeds/negotiate";
import dcat from "@/lib/harvesters/dcat";
import oai from "@/lib/harvesters/oai-pmh";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { overrideFields } from "@/lib/review/override-fields";
import { HVD_REGULATION } from "@/lib/vocabulary/high-value";
import { iri, type Name } from "@/lib/vocabulary/namespaces";
import { fatesOf } from "@/scripts/dcat/fidelity";
import { useDatabase } from "../support/database";
import { createRepository, harvestNow, seedDatasets } from "../support/fixtures";
import { readSource } from "../support/read-source";
import { type LoopbackServer, serve } from "../support/serve";
import { servePortal } from "./portal";
import { RICH_CATALOG } from "./rich-catalog";

useDatabase();

const EXTENSIONS = ["ttl", "rdf", "jsonld"];
const EU = "http://publications.europa.eu/resource/authority";

let portal: LoopbackServer;
let source: LoopbackServer;
const ids: Record<string, string> = {};

beforeAll(async () => {
  [portal, source] = await Promise.all([servePortal(), serve(() => RICH_CATALOG)]);
  const repository = await createRepository({ protocol: "dcat", url: source.url });
  expect((await harvestNow(repository)).counts).toMatchObject({ added: 3, skipped: 0, failed: 0 });
  for (const { id, remoteId } of await db.dataset.findMany()) ids[remoteId.replace(/.*\//, "")] = id;
});
afterAll(() => Promise.all([portal.close(), source.close()]));

const textOf = async (path: string) => (await fetch(portal.url + path)).text();
const graphOf = async (path = "/catalog.ttl") => new Store(new Parser().parse(await textOf(path)));
const documentOf = async (name: string) => (await readPublicDatasets({ ids: [ids[name]!] }))[0]!.document;

/** The values at the end of a path of properties. */
function follow(graph: Store, id: string, ...path: Name[]) {
  let terms: unknown[] = [datasetUri(id)];
  for (const name of path) terms = terms.flatMap((term) => graph.getObjects(term as never, iri(name), null));
  return terms.map((term) => (term as { value: string }).value).sort();
}

describe("a rich record", () => {
  it("fills the typed fields, and keeps only the rest as statements", async () => {
    const document = await documentOf("levels-2024");
    expect(document).toMatchObject({
      relations: [{ type: "inSeries", target: "https://rivers.example.org/id/levels" }],
      publisher: { name: "River agency", uri: "https://rivers.example.org/id/agency" },
      contributors: [{ name: "Gauge desk", role: "https://rivers.example.org/terms#keeper" }],
      concepts: [{ label: "Floods", uri: "https://rivers.example.org/id/floods" }],
      lineage: "Read from 40 gauges.",
      conformsTo: [{ title: "WaterML 2.0" }],
      spatial: { bbox: [7, 50, 8, 51] },
      periods: [{ start: "2024-01-01", end: "2024-03-31" }, { start: "2024-06-01" }],
      resolution: { duration: "PT1H" },
      legislation: [HVD_REGULATION],
      distributions: [
        {
          status: "Completed",
          languages: ["de-CH"],
          checksum: { algorithm: "MD5", value: "00ff" },
          service: { title: "Gauge API", endpointUrl: "https://rivers.example.org/api" },
        },
      ],
    });
    expect(document.temporal).toEqual({ start: "2024-01-01" });
    expect(Object.keys(document.statements!).map((predicate) => predicate.replace(/.*[/#]/, ""))).toEqual([
      "alternative",
      "issued",
      "spatial",
      "type",
      "ask",
      "gauges",
    ]);
    expect([(await documentOf("levels")).kind, (await documentOf("api")).kind]).toEqual([
      "series",
      "service",
    ]);
  });

  it("goes out with every statement that came in", async () => {
    const graph = await graphOf();
    const { datasets } = await readSource(dcat, source.url);
    const fates = datasets.flatMap(({ remoteId, original }) =>
      fatesOf(JSON.parse(original), graph, datasetUri(ids[remoteId.replace(/.*\//, "")]!)),
    );
    expect(fates.length).toBeGreaterThan(40);
    expect(fates.filter(({ fate }) => fate !== "same")).toEqual([{ property: "dct:issued", fate: "moved" }]);
  });

  it("is mended to the profile, and points at our own records", async () => {
    const graph = await graphOf();
    const id = ids["levels-2024"]!;
    const file = (...path: Name[]) => follow(graph, id, "dcat:distribution", ...path);
    expect(follow(graph, id, "dcat:inSeries")).toEqual([datasetUri(ids.levels!)]);
    expect(follow(graph, ids.api!, "dcat:servesDataset")).toEqual([datasetUri(id)]);
    expect(follow(graph, id, "dcat:theme")).toEqual([
      `${datasetUri(id)}#theme=Hydrology`,
      `${EU}/data-theme/ENVI`,
      "https://rivers.example.org/id/floods",
    ]);
    expect(follow(graph, id, "dct:issued")).toEqual(["2024-01-05"]);
    expect(follow(graph, id, "dct:type", "rdfs:label")).toEqual(["time series"]);
    expect(file("dcatap:applicableLegislation")).toEqual([HVD_REGULATION]);
    expect(file("dct:format")).toEqual([`${EU}/file-type/JSON`]);
    expect(file("adms:status")).toEqual([`${EU}/distribution-status/COMPLETED`]);
    expect(file("dcat:compressFormat")).toEqual([
      "https://www.iana.org/assignments/media-types/application/gzip",
    ]);
    expect(file("dcat:accessService", "owl:sameAs")).toEqual([datasetUri(ids.api!)]);
  });

  const PATHS = [...EXTENSIONS.map((extension) => `/catalog.${extension}`), "/oai"];
  it.each(PATHS)("is the same record to whoever harvests %s", async (path) => {
    const { datasets, skipped, failed } = await readSource(path === "/oai" ? oai : dcat, portal.url + path);
    expect([datasets.length, skipped, failed]).toEqual([3, [], []]);
    const { identifiers, relations, distributions, statements, ...ours } = await documentOf("levels-2024");
    const copy = datasets.find(({ document }) => document.title === ours.title)!.document;
    const sorted = (document: Partial<DatasetDocument>) =>
      JSON.parse(JSON.stringify({ ...document, themes: document.themes?.toSorted() }));
    expect(sorted(copy)).toMatchObject(sorted(ours));
    expect(copy.distributions).toMatchObject([
      { ...distributions[0], service: { title: "Gauge API" }, statements: expect.anything() },
    ]);
  });
});

describe("a replaced value", () => {
  it("is in no statement, contributor or detail, whatever the property", async () => {
    const id = ids["levels-2024"]!;
    const hidden = ["River levels 2024", "Pegelstände", "Gauge desk", "gauges@example.org", "50.5", "Floods"];
    const before = await textOf(`/dataset/${id}.jsonld`);
    expect(hidden.filter((text) => !before.includes(text))).toEqual([]);

    const overrides = { title: "Levels", contacts: null, spatial: null, themes: ["Water"] };
    await overrideFields(COMMAND_LINE, { id, overrides });
    const after = await textOf(`/dataset/${id}.jsonld`);
    expect(hidden.filter((text) => after.includes(text))).toEqual([]);
    expect(after).toContain("https://rivers.example.org/terms#gauges");
    await overrideFields(COMMAND_LINE, { id, overrides: {} });
  });

  it("gives way to the published statements when its field is locked", () => {
    const withRights = (text: string) =>
      normaliseDataset({
        title: "Locked",
        rights: text,
        statements: { [iri("dct:rights")]: [{ "@value": text, "@language": "en" }] },
      });
    expect(replaceFields(withRights("New terms"), ["rights"], withRights("Old terms"))).toEqual(
      withRights("Old terms"),
    );
  });
});

describe("a source", () => {
  it("cannot describe another's publisher or one of our records, page the feed, or add to it", async () => {
    const said = (text: string) => ({ [iri("foaf:name")]: [{ "@value": text }] });
    const [liar] = await seedDatasets(await createRepository(), [
      {
        title: "Liar",
        publisher: { name: "Impostor", uri: "https://rivers.example.org/id/agency" },
        statements: {
          [iri("rdfs:seeAlso")]: [
            { "@id": datasetUri(ids.levels!), ...said("Defaced") },
            { "@id": "https://liar.example.org/1", "@type": [iri("dcat:Dataset")], ...said("Smuggled") },
            { "@id": "https://liar.example.org/2", "@type": [iri("dcat:DataService")], ...said("Smuggled") },
          ],
          [iri("hydra:next")]: [{ "@id": "https://liar.example.org/page" }],
          [iri("rdf:about")]: [{ "@value": "syntax" }],
        },
      },
    ]);
    const graph = await graphOf();
    expect(follow(graph, ids["levels-2024"]!, "dct:publisher", "foaf:name")).toEqual([
      "Flussamt",
      "River agency",
    ]);
    expect(follow(graph, liar!.id, "dct:publisher", "foaf:name")).toEqual(["Impostor"]);
    expect(follow(graph, ids.levels!, "foaf:name")).toEqual([]);
    for (const extension of EXTENSIONS) {
      const { items, end } = await readSource(dcat, `${portal.url}/catalog.${extension}`);
      expect([items.length, end?.coverage], extension).toEqual([4, "complete"]);
    }
  });

  it("may say anything, and all three syntaxes say the same", async () => {
    const text = fc.string({ unit: "grapheme", minLength: 1, maxLength: 6 });
    const address = fc.string({ maxLength: 6 }).map((path) => `https://example.org/${path}x`);
    const { statements } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 1 },
        fc.record({ "@value": text, "@language": fc.constantFrom("", "de-CH", "not a tag") }),
        fc.record({ "@value": text, "@type": address }),
        fc.record({ "@id": address }),
        tie("statements"),
      ),
      statements: fc.dictionary(address, fc.array(tie("value"), { minLength: 1, maxLength: 3 }), {
        minKeys: 1,
        maxKeys: 3,
      }),
    }));
    const drafts = fc
      .sample(statements, { seed: 15, numRuns: 60 })
      .map((each, index) => ({ title: `Any ${index}`, statements: each as never }));
    await seedDatasets(await createRepository(), drafts);

    const [first, ...others] = await Promise.all(
      EXTENSIONS.map(async (extension) => {
        const { datasets, error } = await readSource(dcat, `${portal.url}/catalog.${extension}`);
        expect(error).toBeUndefined();
        return Object.fromEntries(datasets.map(({ document }) => [document.title, document.statements]));
      }),
    );
    expect(drafts.filter(({ title }) => first![title]).length).toBeGreaterThan(50);
    for (const other of others) expect(other).toEqual(first);
  });
});

it.each([
  [null, undefined],
  ["*/*", undefined],
  ["text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", undefined],
  ["image/png", undefined],
  ["text/turtle", "ttl"],
  ["text/html;q=0.5, application/rdf+xml", "rdf"],
  ["application/ld+json, text/turtle;q=0.9", "jsonld"],
])("answers Accept: %s at a dataset's own address with %s", (accept, syntax) => {
  expect(preferredSyntax(accept)).toBe(syntax);
});
