import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { city } from "./catalogs/city";
import { ministry } from "./catalogs/ministry";
import { park } from "./catalogs/park";
import { rivers } from "./catalogs/rivers";
import { satellites } from "./catalogs/satellites";
import { statistics } from "./catalogs/statistics";
import { survey } from "./catalogs/survey";
import { university } from "./catalogs/university";
import { ckan } from "./protocols/ckan";
import { csw } from "./protocols/csw";
import { dataJson } from "./protocols/data-json";
import { oaiPmh } from "./protocols/oai-pmh";
import { sdmx } from "./protocols/sdmx";
import type { Protocol, Site } from "./protocols/site";
import { stac } from "./protocols/stac";
import { wms } from "./protocols/wms";
import type { CatalogPlan, Published } from "./sample";
import { tableFile } from "./tables";

export type SampleCatalog = Pick<CatalogPlan, "slug" | "name" | "organisation" | "protocol" | "frequency"> & {
  url: string;
};

export interface SampleCatalogs {
  catalogs: SampleCatalog[];
  /** Makes the next day's changes: edits, removals, one mass removal, one outage and one bad record. */
  advance(): void;
  close(): Promise<void>;
}

const PLANS = [city, ministry, survey, university, satellites, rivers, statistics, park];
const PROTOCOLS: Record<CatalogPlan["protocol"], Protocol> = {
  ckan,
  dcat: dataJson,
  csw,
  "oai-pmh": oaiPmh,
  stac,
  ows: wms,
  sdmx,
};
const MAINTENANCE_PAGE =
  "<!doctype html><html><title>Back soon</title><h1>We are moving to new servers.</h1></html>";
const DAY_MS = 86_400_000;

/** Serves the fictional catalogs on loopback, each on a port of its own. */
export async function startSampleCatalogs(): Promise<SampleCatalogs> {
  let advanced = false;
  const servers: Server[] = [];
  const sites: Site[] = [];

  for (const plan of PLANS) {
    const site: Site = { plan, origin: "", datasets: firstDay(plan), removed: [] };
    const server = createServer((request, response) => {
      if (advanced && plan.nextDay.outage)
        response.setHeader("content-type", "text/html").end(MAINTENANCE_PAGE);
      else respond(site, URL.parse(request.url ?? "/", site.origin) ?? new URL(site.origin), response);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    site.origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    servers.push(server);
    sites.push(site);
  }

  return {
    catalogs: sites.map(({ plan: { slug, name, organisation, protocol, frequency }, origin }) => ({
      slug,
      name,
      organisation,
      protocol,
      frequency,
      url: origin + PROTOCOLS[protocol].path,
    })),
    advance() {
      if (!advanced) sites.forEach(applyNextDay);
      advanced = true;
    },
    async close() {
      await Promise.all(
        servers.map((server) => new Promise((resolve) => server.close(resolve).closeAllConnections())),
      );
    },
  };
}

function respond(site: Site, url: URL, response: ServerResponse): void {
  const file = tableFile(/^\/files\/(.+)\.csv$/.exec(url.pathname)?.[1] ?? "");
  const body = file ? undefined : PROTOCOLS[site.plan.protocol].answer(site, url);
  if (file) response.setHeader("content-type", file.contentType).end(file.bytes);
  else if (typeof body === "string") response.setHeader("content-type", "application/xml").end(body);
  else if (body) response.setHeader("content-type", "application/json").end(JSON.stringify(body));
  else response.writeHead(404).end("Not found");
}

/** Dates count back from today, so that the demo never looks stale. */
function firstDay({ samples, defaults, slug }: CatalogPlan): Published[] {
  const daysAgo = (days: number): string =>
    new Date((Math.floor(Date.now() / DAY_MS) - days + 0.375) * DAY_MS).toISOString();
  return samples.map((sample, index) => {
    const age = 3 + index * index + index * slug.length;
    return {
      ...defaults,
      ...sample,
      issued: daysAgo(age + 400 + ((index * 617) % 2200)),
      modified: daysAgo(age),
    };
  });
}

function applyNextDay(site: Site): void {
  const { edited = {}, added = [], removed = [] } = site.plan.nextDay;
  const modified = new Date().toISOString();
  site.removed = site.datasets
    .filter(({ id }) => removed.includes(id))
    .map((each) => ({ ...each, modified }));
  site.datasets = [
    ...site.datasets
      .filter(({ id }) => !removed.includes(id))
      .map((each) => (edited[each.id] ? { ...each, ...edited[each.id], modified } : each)),
    ...added.map((sample) => ({ ...site.plan.defaults, ...sample, issued: modified, modified })),
  ];
}
