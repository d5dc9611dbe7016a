import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { resolveRelations } from "@/lib/catalog/relations";
import type { Output } from "@/lib/model/repository/fidelity";
import { siteSettings } from "@/lib/site/settings";
import { organisationsIn } from "./ckan/organisations";
import { toPackages } from "./ckan/packages";
import { apDocuments } from "./dcat/ap-dataset";
import { usDataset } from "./dcat/us-dataset";
import type { UsContext } from "./dcat/us-fields";
import { us3Records } from "./dcat/us3-record";
import { isoRecords } from "./iso/records";
import { currentContents } from "./listing";
import { formatOf } from "./oai/formats";
import { recordOf } from "./ogc/record";

export interface RecordWriter {
  mediaType: string;
  /** One text for each dataset. */
  write(datasets: PublicDataset[]): Promise<string[]>;
}

const inJson = (records: (datasets: PublicDataset[]) => Promise<object[]>): RecordWriter => ({
  mediaType: "application/json",
  write: async (datasets) => (await records(datasets)).map((record) => JSON.stringify(record)),
});

const inXml = (write: RecordWriter["write"]): RecordWriter => ({ mediaType: "application/xml", write });

/** Each feed's own writer of records, without the paging and the envelope around them. */
export async function recordWriters(): Promise<Record<Output, RecordWriter>> {
  const site = await siteSettings();
  const organisations = await organisationsIn(await currentContents());
  const contextOf = async (datasets: PublicDataset[]): Promise<UsContext> => ({
    site,
    resolve: await resolveRelations(datasets),
  });

  return {
    dcatAp: inJson(apDocuments),
    dcatUs1: inJson(async (datasets) => {
      const context = await contextOf(datasets);
      return datasets.map((dataset) => usDataset(dataset, context));
    }),
    dcatUs3: inJson(async (datasets) => us3Records(datasets, await contextOf(datasets))),
    ckan: inJson((datasets) => toPackages(datasets, organisations)),
    dublinCore: inXml(formatOf("oai_dc").write),
    dataCite: inXml(formatOf("oai_datacite").write),
    ogcRecords: inJson(async (datasets) => {
      const resolve = await resolveRelations(datasets);
      return datasets.map((dataset) => recordOf(dataset, resolve));
    }),
    iso: inXml((datasets) => isoRecords(datasets, "full")),
  };
}
