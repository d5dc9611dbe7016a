import { geospatialToDataset } from "@/lib/harvesters/iso/geospatial-record";
import type { BoundingBox, DatasetDraft } from "@/lib/model/dataset/dataset";
import { parseXml } from "@/lib/xml/parse";
import { ABSTRACT, isoRecord } from "@/test/sources/iso-record";
import { mockRecord } from "@/test/sources/source";
import { type Started, startPortal } from "@/test/support/cli";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import { type Measurement, percentile, seconds } from "./measurement";
import { sampleDataset, seededRandom, wordOf } from "./search-corpus";
import { megabytesOf } from "./support/process-memory";
import { startPycsw, type Variant } from "./support/pycsw";

const RECORDS = 100_000;
const SEEDED_AT_ONCE = 1000;
const SAMPLES = 9;

const ISO = 'outputSchema="http://www.isotc211.org/2005/gmd"';
const BY_ID = "<SortBy><SortProperty><PropertyName>dc:identifier</PropertyName></SortProperty></SortBy>";

const getRecords = (attributes: string, set: string, query = ""): string =>
  `<csw:GetRecords xmlns:csw="http://www.opengis.net/cat/csw/2.0.2" xmlns="http://www.opengis.net/ogc"
    xmlns:gml="http://www.opengis.net/gml" service="CSW" version="2.0.2" resultType="results" ${attributes}>
    <csw:Query typeNames="csw:Record"><csw:ElementSetName>${set}</csw:ElementSetName>${query}</csw:Query>
  </csw:GetRecords>`;

const search = (test: string): string =>
  getRecords(
    'maxRecords="10"',
    "full",
    `<csw:Constraint version="1.1.0"><Filter>${test}</Filter></csw:Constraint>`,
  );

/** With a text index, pycsw takes what is between the wildcards for words, as we do. */
const like = (name: string, word: string): string =>
  `<PropertyIsLike wildCard="%" singleChar="_" escapeChar="\\"><PropertyName>${name}</PropertyName>
    <Literal>%${word}%</Literal></PropertyIsLike>`;

const box = (turn: number): string =>
  `<BBOX><PropertyName>ows:BoundingBox</PropertyName><gml:Envelope srsName="urn:ogc:def:crs:EPSG::4326">
    <gml:lowerCorner>40 ${turn * 9}</gml:lowerCorner><gml:upperCorner>50 ${turn * 9 + 10}</gml:upperCorner>
  </gml:Envelope></BBOX>`;

/** Each turn asks for something else, so that no cache can answer. */
function requests(count: number): Record<string, (turn: number) => string> {
  const page = (size: number, turn: number): string =>
    `maxRecords="${size}" startPosition="${1 + Math.floor((turn * (count - size)) / SAMPLES)}"`;
  return {
    "20 full ISO records, by id": (turn) => getRecords(`${ISO} ${page(20, turn)}`, "full", BY_ID),
    "20 summary ISO records, by id": (turn) => getRecords(`${ISO} ${page(20, turn)}`, "summary", BY_ID),
    "10 brief ISO records, by id": (turn) => getRecords(`${ISO} ${page(10, turn)}`, "brief", BY_ID),
    "500 full ISO records": (turn) => getRecords(`${ISO} ${page(500, turn)}`, "full"),
    "500 Dublin Core records": (turn) => getRecords(page(500, turn), "full"),
    "a common word anywhere": (turn) => search(like("csw:AnyText", wordOf(turn))),
    "a rare word anywhere": (turn) => search(like("csw:AnyText", wordOf(5000 + turn))),
    "a common word in the title": (turn) => search(like("dc:title", wordOf(turn))),
    "a rare word in the title": (turn) => search(like("dc:title", wordOf(500 + turn))),
    "a rare word in the abstract": (turn) => search(like("dct:abstract", wordOf(5000 + turn))),
    "a box": (turn) => search(box(turn)),
    "a word and a box": (turn) => search(`<And>${like("csw:AnyText", wordOf(20 + turn))}${box(turn)}</And>`),
  };
}

function* variants(count: number): Generator<Variant> {
  const random = seededRandom(7);
  for (let index = 0; index < count; index++) {
    const sample = sampleDataset(index, random);
    const [title, abstract] = [`${sample.title} ${index}`, String(sample.description)];
    const [west, south, east, north] = sample.spatial?.bbox as BoundingBox;
    const sides = [west, east, south, north];
    const record = { ...mockRecord(index), title };
    const xml = isoRecord(record)
      .replaceAll(ABSTRACT, abstract)
      .replace(/(?<=<gco:Decimal>)\d+/g, () => String(sides.shift()));
    yield { id: record.id, title, abstract, bbox: [west, south, east, north], xml };
  }
}

async function seed(count: number): Promise<void> {
  const repository = await createRepository({ protocol: "csw", importTables: false });
  let drafts: Parameters<typeof seedDatasets>[1] = [];
  for (const { id, xml } of variants(count)) {
    drafts.push({ ...(geospatialToDataset(parseXml(xml), ["dataset"]) as DatasetDraft), remoteId: id, xml });
    if (drafts.length < SEEDED_AT_ONCE) continue;
    await seedDatasets(repository, drafts);
    drafts = [];
  }
}

/** Milliseconds, and how many records matched. */
async function ask(url: string, body: string): Promise<[number, number]> {
  let text = "";
  const took = await seconds(async () => {
    text = await (await fetch(url, { method: "POST", body, headers: { "content-type": "text/xml" } })).text();
  });
  const matched = /numberOfRecordsMatched="(\d+)"/.exec(text)?.[1];
  if (!matched) throw new Error(`${url} answered: ${text.slice(0, 1000)}`);
  return [took * 1000, Number(matched)];
}

/** The `feeds` area measures the memory that an export keeps. This peak includes garbage. */
async function exportAll(portal: Started & { url: string }, count: number): Promise<Measurement[]> {
  const took = await seconds(async () => {
    for (let start = 1; start <= count; start += 100)
      await ask(`${portal.url}/csw`, getRecords(`${ISO} maxRecords="100" startPosition="${start}"`, "full"));
  });
  return [
    { name: `Export of ${count} full ISO records`, value: count / took, unit: "records/s" },
    { name: "The portal's peak memory by then", value: megabytesOf(portal, "VmHWM"), unit: "MB" },
  ];
}

/** Asks the built portal and pycsw the same things, of the same ISO records. */
export async function run(scale: number): Promise<Measurement[]> {
  const count = Math.ceil((RECORDS * scale) / SEEDED_AT_ONCE) * SEEDED_AT_ONCE;
  const [pycsw] = await Promise.all([startPycsw(variants(count)), seed(count)]);
  const portal = await startPortal({}, ["serve", "--no-worker"]);
  const ours = `${portal.url}/csw`;
  try {
    const results = await exportAll(portal, count);
    for (const [name, request] of Object.entries(requests(count))) {
      const medianAt = async (url: string): Promise<number[]> => {
        await ask(url, request(SAMPLES));
        const replies: [number, number][] = [];
        for (let turn = 0; turn < SAMPLES; turn++) replies.push(await ask(url, request(turn)));
        return [0, 1].map((place) =>
          percentile(
            replies.map((reply) => reply[place]!),
            0.5,
          ),
        );
      };
      const [[value = 0, found], [theirs = 0, theyFound]] = [await medianAt(ours), await medianAt(pycsw.url)];
      const note = `pycsw took ${theirs.toFixed(0)} ms. We matched ${found}, and it ${theyFound}`;
      results.push({ name: `GetRecords: ${name}`, value, unit: "ms", target: { atMost: theirs / 2 }, note });
    }

    return results;
  } finally {
    await Promise.all([portal.stop(), pycsw.stop()]);
  }
}
