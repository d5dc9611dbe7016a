import { createRepository } from "@/test/support/fixtures";
import type { Measurement } from "./measurement";
import { replayingSource } from "./support/replaying-source";
import { baselineSeconds, expectCount, timedHarvest } from "./support/timed-harvest";

/** How many records each gets: a few seconds' worth. */
const COUNTS = {
  ckan: 20_000,
  dcat: 20_000,
  csw: 3000,
  "oai-pmh": 10_000,
  stac: 15_000,
  sdmx: 10_000,
  ows: 10_000,
  "ogc-api": 15_000,
  sensorthings: 15_000,
  arcgis: 4000,
  sparql: 10_000,
  waf: 2000,
  "schema-org": 2000,
  opendatasoft: 9000,
  socrata: 15_000,
  "arcgis-portal": 9000,
  dataverse: 3000,
  invenio: 5000,
  datacite: 15_000,
  thredds: 5000,
  erddap: 3000,
  pxweb: 15_000,
  nada: 2000,
};

export async function run(scale: number): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  let ckanRate = 0;

  for (const [protocol, fullCount] of Object.entries(COUNTS)) {
    const count = Math.round(fullCount * scale);
    const source = await replayingSource(protocol, { count });
    const repository = await createRepository({ url: source.url, protocol });
    await timedHarvest(repository, "--dry-run");
    const bare = count / (await baselineSeconds("fetch-and-parse.ts", { urls: source.requests.map(String) }));
    const rate = count / expectCount(await timedHarvest(repository), "added", count).jobSeconds;
    await source.close();

    ckanRate ||= rate;
    const target = protocol === "ckan" ? undefined : { atLeast: Math.min(bare, ckanRate) / 2 };
    measurements.push({
      name: protocol,
      value: rate,
      unit: "records/s",
      target,
      note: `bare fetch and parse: ${Math.round(bare)}`,
    });
  }
  return measurements;
}
