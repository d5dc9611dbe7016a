import { sitemapIndex, sitemapPart } from "@/lib/catalog/present/sitemap";

/** The parts share the index's path, because a sitemap may list only addresses at or below its own folder. */
export async function GET(request: Request): Promise<Response> {
  const part = new URL(request.url).searchParams.get("part");
  if (part !== null && !/^\d{1,5}$/.test(part)) return new Response("No such part.", { status: 404 });
  return new Response(part === null ? await sitemapIndex() : await sitemapPart(Number(part)), {
    headers: { "content-type": "application/xml; charset=utf-8", "cache-control": "no-cache" },
  });
}
