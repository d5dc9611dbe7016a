import { gzipSync } from "node:zlib";
import { ABSTRACT } from "./iso-record";
import { type MockProtocol, type MockRecord, notFound } from "./source";

/** The protocol allows 50,000, and most generators stop well short of that. */
const PER_SITEMAP = 5000;
const NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9";

export const urlset = (pages: [url: string, lastmod?: string][]): string =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="${NAMESPACE}">\n${pages
    .map(([url, lastmod]) => `<url><loc>${url}</loc>${lastmod ? `<lastmod>${lastmod}</lastmod>` : ""}</url>`)
    .join("\n")}\n</urlset>`;

export const sitemapIndex = (urls: string[]): string =>
  `<sitemapindex xmlns="${NAMESPACE}">${urls.map((url) => `<sitemap><loc>${url}</loc></sitemap>`).join("")}</sitemapindex>`;

export const landingPage = (...scripts: unknown[]): string =>
  `<!doctype html><html><head><meta charset="utf-8"><title>District data</title>${scripts
    .map((script) =>
      typeof script === "string" ? script : JSON.stringify(script).replaceAll("<", "\\u003c"),
    )
    .map((json) => `<script type="application/ld+json">${json}</script>`)
    .join("")}</head><body><nav><a href="/">Home</a></nav><main><p>${ABSTRACT}</p></main></body></html>`;

const SITE = { "@context": "https://schema.org", "@type": "WebSite", name: "District data" };

const described = (origin: string, { id, title, modified }: MockRecord) => ({
  "@context": "https://schema.org/",
  "@type": "Dataset",
  "@id": `https://doi.org/10.5072/${id}`,
  url: `${origin}/datasets/${id}/`,
  name: title,
  description: ABSTRACT,
  keywords: ["survey", "district", "planning"],
  license: "https://creativecommons.org/licenses/by/4.0/",
  dateModified: modified,
  publisher: { "@type": "Organization", name: "District Survey Office", email: "survey@example.org" },
  temporalCoverage: "2017-07-14/2023-12-31",
  spatialCoverage: { "@type": "Place", geo: { "@type": "GeoShape", box: "50 5 51 6" } },
  distribution: [
    { "@type": "DataDownload", encodingFormat: "text/csv", contentUrl: `${origin}/files/${id}.csv` },
  ],
});

/** A site from a static generator, with an index of gzipped sitemaps. */
export default {
  path: "/",
  handler: (catalog) => (url, response) => {
    const { origin, pathname } = url;
    if (pathname === "/robots.txt")
      return `User-agent: *\nDisallow: /admin/\n\nSitemap: ${origin}/sitemap-index.xml\n`;
    if (pathname === "/sitemap-index.xml") {
      const length = Math.ceil(catalog.records.length / PER_SITEMAP) || 1;
      return sitemapIndex(Array.from({ length }, (_, part) => `${origin}/sitemap-${part}.xml.gz`));
    }

    const part = /^\/sitemap-(\d+)\.xml(?:\.gz)?$/.exec(pathname)?.[1];
    if (part) {
      const start = Number(part) * PER_SITEMAP;
      const records = catalog.send(catalog.records.slice(start, start + PER_SITEMAP), { light: true });
      response.setHeader("content-type", "application/gzip");
      return gzipSync(urlset(records.map(({ id, modified }) => [`${origin}/datasets/${id}/`, modified])));
    }

    response.setHeader("content-type", "text/html");
    if (pathname === "/") return landingPage(SITE);
    const record = catalog.find(/^\/datasets\/(.+)\/$/.exec(pathname)?.[1] ?? "");
    return record ? landingPage(SITE, described(origin, record)) : notFound(response);
  },
} satisfies MockProtocol;
