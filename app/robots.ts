import type { MetadataRoute } from "next";
import { config } from "@/lib/config";

// The portal's address is a setting, unknown when the package is built.
export const dynamic = "force-dynamic";

/** Searches combine without end, and the sitemap leads to every dataset. */
export default function robots(): MetadataRoute.Robots {
  return {
    rules: { userAgent: "*", allow: "/", disallow: ["/?", "/api/", "/datastore/"] },
    sitemap: `${config().HARVEST_PUBLIC_URL}/sitemap.xml`,
  };
}
