import { Builder } from "xml2js";
import type { CatalogPlan, Published } from "../sample";

/** One running catalog, as its protocol sees it. */
export interface Site {
  plan: CatalogPlan;
  origin: string;
  datasets: Published[];
  removed: Published[];
}

export interface Protocol {
  /** The endpoint to register. */
  path: string;
  /** A string is sent as XML and an object as JSON. Nothing means that there is no such page. */
  answer(site: Site, url: URL): string | object | undefined;
}

/** Attributes stand under `$` and text under `_`. The copy drops what is undefined, which would become an empty element. */
export const xml = (root: Record<string, object>): string =>
  new Builder({ xmldec: { version: "1.0", encoding: "UTF-8" } }).buildObject(
    JSON.parse(JSON.stringify(root)),
  );

export const emailOf = ({ plan }: Site): string => `data@${plan.slug}.example.org`;

export const pageOf = ({ plan }: Site, { id }: Published): string =>
  `https://${plan.slug}.example.org/datasets/${id}`;

export const publisherOf = ({ plan }: Site, { publisher }: Published): string =>
  publisher ?? plan.organisation;

export function filesOf(site: Site, dataset: Published): { name: string; url: string; format: string }[] {
  const { id, table, formats = [] } = dataset;
  const linked = formats.map((format) => ({
    name: `${id}.${format}`,
    url: `${pageOf(site, dataset)}/${id}.${format}`,
    format: format.toUpperCase(),
  }));
  return table
    ? [{ name: `${table}.csv`, url: `${site.origin}/files/${table}.csv`, format: "CSV" }, ...linked]
    : linked;
}
