import schemaOrg from "@/lib/harvesters/schema-org";
import { landingPage, urlset } from "@/test/sources/schema-org";
import { notFound } from "@/test/sources/source";
import { harvestServed } from "../harvest-served";
import type { SampleReader } from "./sample";

/** A sample is a landing page or a sitemap, and the other is made to go with it. */
export default {
  protocol: "schema-org",
  async read({ name, bytes }) {
    const isSitemap = name.endsWith(".xml");
    const { items, datasets } = await harvestServed(schemaOrg, ({ origin, pathname, href }, response) => {
      if (pathname === "/robots.txt") return notFound(response);
      if (pathname === "/sitemap.xml")
        return isSitemap
          ? bytes.toString().replace(/(?<=<loc>)https?:\/\/[^/]+/g, origin)
          : urlset([[`${origin}/page`]]);
      return isSitemap ? landingPage({ "@type": "Dataset", name: href }) : bytes;
    });
    // A sitemap has no titles.
    return { items, counted: isSitemap ? { datasets: datasets.length, title: null } : undefined };
  },
} satisfies SampleReader;
