import { publicUrl } from "../identity";

export const CATALOG_ID = "catalog";
export const CATALOG = `/ogc/collections/${CATALOG_ID}`;
export const ITEMS = `${CATALOG}/items`;

export const JSON_TYPE = "application/json";
export const GEOJSON = "application/geo+json";
export const JSON_SCHEMA = "application/schema+json";
export const OPENAPI = "application/vnd.oai.openapi+json;version=3.0";

export interface Link {
  rel: string;
  href: string;
  type?: string;
  title?: string;
}

export const ownLink = (rel: string, path: string, type: string = JSON_TYPE): Link => ({
  rel,
  type,
  href: publicUrl(path),
});

export const profileLink = (profile: "ogc-catalog" | "ogc-record"): Link => ({
  rel: "profile",
  href: `http://www.opengis.net/def/profile/OGC/0/${profile}`,
});
