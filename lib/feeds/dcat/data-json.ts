import { hash } from "node:crypto";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { SiteSettings } from "@/lib/model/site";
import { siteSettings } from "@/lib/site/settings";
import { publicUrl } from "../identity";
import { currentContents, datasetsOf, type Listed } from "../listing";
import { publishedRepositories } from "../published-repositories";
import { FEED_HEADERS, feedReply } from "../replies";
import { usDataset } from "./us-dataset";

const SCHEMA = "https://project-open-data.cio.gov/v1.1/schema";
const DATASETS_AT_ONCE = 200;

/** The whole catalog in one document, written only as fast as the client reads it. */
export async function dataJson(request: Request): Promise<Response> {
  const [contents, site] = await Promise.all([currentContents(), siteSettings()]);
  // A repository's name stands in for a missing publisher, and can change while no dataset does.
  const names = await publishedRepositories(contents);
  const tag = `"${hash("sha1", JSON.stringify([contents.version, contents.lastChange, publicUrl(""), site, names]))}"`;
  const etag = `W/${tag}`;
  if (request.headers.get("if-none-match")?.includes(tag)) {
    return new Response(null, { status: 304, headers: { ...FEED_HEADERS, etag } });
  }

  // A failure breaks the stream off, so that no client takes a part of the catalog for all of it.
  const parts = partsOf(
    contents.select(({ live }) => live),
    site,
  );
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await parts.next();
      if (done) controller.close();
      else controller.enqueue(Buffer.from(value));
    },
  });
  return feedReply(body, "application/json", { etag });
}

async function* partsOf(entries: Listed[], site: SiteSettings): AsyncGenerator<string> {
  const catalog = {
    "@context": `${SCHEMA}/catalog.jsonld`,
    "@id": publicUrl("/data.json"),
    "@type": "dcat:Catalog",
    conformsTo: SCHEMA,
    describedBy: `${SCHEMA}/catalog.json`,
  };
  yield `${JSON.stringify(catalog).slice(0, -1)},"dataset":[`;

  let separator = "\n";
  for (let start = 0; start < entries.length; start += DATASETS_AT_ONCE) {
    const datasets = await datasetsOf(entries.slice(start, start + DATASETS_AT_ONCE));
    if (datasets.length === 0) continue;
    yield separator + datasets.map((dataset) => JSON.stringify(usDataset(dataset, site))).join(",\n");
    separator = ",\n";
    await yieldToOthers();
  }
  yield "\n]}\n";
}
