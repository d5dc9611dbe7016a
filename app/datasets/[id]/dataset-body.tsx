import type { ReactNode } from "react";
import { About } from "@/components/dataset/about";
import { Details } from "@/components/dataset/details";
import { Distributions, type ShownDistribution } from "@/components/dataset/distributions";
import { ImportWatcher } from "@/components/dataset/import-watcher";
import { Provenance } from "@/components/dataset/provenance";
import { Quality } from "@/components/dataset/quality";
import { Related } from "@/components/dataset/related";
import { Revisions } from "@/components/dataset/revisions";
import { ServiceCard } from "@/components/dataset/service-card";
import { TableCard } from "@/components/dataset/table-card";
import { pageActor } from "@/lib/api/page-actor";
import { neighboursOf } from "@/lib/catalog/browse/neighbours";
import { listRevisions } from "@/lib/catalog/browse/revisions";
import { safeHtml } from "@/lib/catalog/present/safe-html";
import { withQuery } from "@/lib/client/api";
import { tablesOfDataset } from "@/lib/datastore/served-table";
import { kindOf } from "@/lib/model/dataset/dataset";
import type { LoadedDataset } from "./load-dataset";

/** The page's state, as its address gives it. */
export interface Choices {
  lang?: string;
  /** The id of the table to explore. The first one is shown unless given. */
  table?: string;
  /** "all" lists every distribution. */
  files?: string;
}

const FILES_AT_FIRST = 20;
const REVISIONS_AT_ONCE = 5;

export async function DatasetBody({
  dataset,
  wording,
  preferred,
  choices,
}: LoadedDataset & { choices: Choices }): Promise<ReactNode> {
  const { id, distributions } = dataset;
  const kind = kindOf(dataset);
  const actor = await pageActor();
  const [tables, revisions, neighbours] = await Promise.all([
    dataset.status === "published" ? tablesOfDataset(actor, id) : [],
    listRevisions(actor, { id, limit: REVISIONS_AT_ONCE, offset: 0 }),
    neighboursOf(actor, dataset, preferred),
  ]);

  const urlWith = (changes: Choices): string => withQuery(`/datasets/${id}`, { ...choices, ...changes });
  const html = (text: string | undefined): string | undefined => text && safeHtml(text, dataset.landingPage);
  const served = tables.filter(({ current }) => current);
  const explored = served.find((table) => table.id === choices.table) ?? served[0];
  const shown = distributions
    .slice(0, choices.files === "all" ? undefined : FILES_AT_FIRST)
    .map((distribution, position): ShownDistribution => {
      const table = tables.find((candidate) => candidate.position === position);
      const exploreUrl = table?.current ? `${urlWith({ table: table.id })}#explore` : undefined;
      const license = distribution.license ?? dataset.license;
      return { ...distribution, license, html: html(distribution.description), table, exploreUrl };
    });

  return (
    <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_23rem] lg:grid-rows-[auto_1fr]">
      <div className="min-w-0 space-y-6">
        <About wording={wording} html={html(wording.description)} facetKeywords={dataset.keywords} />
        {dataset.service && <ServiceCard service={dataset.service} />}
        {(kind === "dataset" || distributions.length > 0) && (
          <Distributions shown={shown} total={distributions.length} showAllUrl={urlWith({ files: "all" })} />
        )}
        <Related kind={kind} {...neighbours} />
      </div>
      <div className="min-w-0 space-y-6 lg:row-span-2">
        <Details dataset={dataset} />
        <Provenance dataset={dataset} />
      </div>
      <div className="min-w-0 space-y-6">
        {explored && <TableCard table={explored} />}
        <Quality dataset={dataset} />
        <Revisions datasetId={id} newest={revisions} limit={REVISIONS_AT_ONCE} />
      </div>
      {tables.some(({ state }) => state === "waiting" || state === "running") && (
        <ImportWatcher datasetId={id} states={tables.map(({ state }) => state)} />
      )}
    </div>
  );
}
