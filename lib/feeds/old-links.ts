import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { datasetDocument } from "./dcat/catalog";
import type { Extension } from "./dcat/syntaxes";
import { findByName } from "./find-by-name";
import { xmlText } from "./xml";

const EXTENSIONS: Record<string, Extension> = {
  ttl: "ttl",
  n3: "ttl",
  rdf: "rdf",
  xml: "rdf",
  jsonld: "jsonld",
};

/** Answers CKAN's /dataset, /dataset/{name} and /dataset/{name}.ttl. */
export async function followOldLink(request: Request, segment: string | undefined): Promise<Response> {
  if (!segment) return redirect(302, searchFor(new URL(request.url).searchParams.get("q") ?? ""));

  const [, name = segment, suffix = ""] = /^(.+)\.(ttl|n3|rdf|xml|jsonld)$/.exec(segment) ?? [];
  const [found, another] = await findByName(name);
  const extension = EXTENSIONS[suffix];
  if (extension) return datasetDocument(found?.id ?? "", extension);

  const search = searchFor(name.replace(/[-_]+/g, " "));
  if (!found) return missing(search);
  if (another?.live) return redirect(302, search);
  // A withdrawn dataset's page says so, and its name may yet pass to another.
  return redirect(found.live ? 301 : 302, `/datasets/${found.id}`);
}

function searchFor(words: string): string {
  return words ? `/?${new URLSearchParams({ q: words.slice(0, 200) })}` : "/";
}

function redirect(status: number, location: string): Response {
  return new Response(null, { status, headers: { location } });
}

/** Crawlers get the 404, and people go on to a search for the name. */
function missing(search: string): Response {
  const page = `<!doctype html><html lang="en"><title>${say(message("feeds.notFoundTitle"))}</title>
<meta http-equiv="refresh" content="0; url=${xmlText(search)}">
<p>${say(message("feeds.noDataset"))} <a href="${xmlText(search)}">${say(message("feeds.searchInstead"))}</a>.</p></html>`;
  return new Response(page, { status: 404, headers: { "content-type": "text/html; charset=utf-8" } });
}
