import { escapeUTF8 } from "entities";
import { config } from "@/lib/config";
import { query } from "@/lib/db";
import { currentCatalog } from "@/lib/search/memory/follow-catalog";

/** A part is a range of keys, so a dataset never moves between parts. The protocol allows 50,000 in each. */
const PART_SIZE = 10_000;

/** Names each part that has something in it. Part 0 always has the home page. */
export async function sitemapIndex(): Promise<string> {
  const { live, size } = (await currentCatalog()).memory;
  const parts = [0];
  for (let part = 1; part * PART_SIZE < size; part++) {
    if (live.subarray(part * PART_SIZE, (part + 1) * PART_SIZE).includes(1)) parts.push(part);
  }
  return xml(
    "sitemapindex",
    parts.map((part) => `<sitemap>${location(`/sitemap.xml?part=${part}`)}</sitemap>`),
  );
}

export async function sitemapPart(part: number): Promise<string> {
  const datasets = await query
    .selectFrom("CatalogEntry")
    .innerJoin("Dataset", "key", "datasetKey")
    .select(["id", "changedAt"])
    .where("datasetKey", ">=", part * PART_SIZE)
    .where("datasetKey", "<", (part + 1) * PART_SIZE)
    .where("live", "=", true)
    .orderBy("datasetKey")
    .execute();
  const urls = datasets.map(
    ({ id, changedAt }) =>
      `<url>${location(`/datasets/${id}`)}<lastmod>${changedAt.toISOString()}</lastmod></url>`,
  );
  return xml("urlset", part === 0 ? [`<url>${location("/")}</url>`, ...urls] : urls);
}

function location(path: string): string {
  return `<loc>${escapeUTF8(config().HARVEST_PUBLIC_URL + path)}</loc>`;
}

function xml(root: string, children: string[]): string {
  return [
    `<?xml version="1.0" encoding="UTF-8"?>`,
    `<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`,
    ...children,
    `</${root}>`,
  ].join("\n");
}
