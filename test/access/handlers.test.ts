import { beforeAll, describe, expect, it } from "vitest";
import { dkanRoutes } from "@/lib/api/dkan/routes";
import { configure } from "@/lib/config";
import { db } from "@/lib/db";
import { useDatabase } from "../support/database";
import { createRepository, seedDatasets } from "../support/fixtures";
import { publishCsv } from "../support/tables";
import { anyPublisher, createWorld, everyone, ownerOnly, ROLES, type Statuses, type World } from "./table";

const [PUBLISHED, SECRET] = ["published-wards", "unapproved-wards"];

/** A request, its statuses, and text that each reply must hold. No reply may hold the unapproved dataset. */
type Case = [line: string, statuses: Statuses, holds?: string];

const DKAN = "/api/1/datastore";
const dkanReads = ["GET", "POST"].flatMap((method): Case[] => [
  ...[
    "/query?resources[0][id]={table}&resources[0][alias]=t",
    "/query/{table}",
    "/query/{published}/0",
  ].flatMap((path): Case[] => [
    [`${method} ${DKAN}${path}`, everyone(), "North"],
    [`${method} ${DKAN}${path.replace(/\?|$/, "/download?format=csv&")}`, everyone(), "North"],
  ]),
  [`${method} ${DKAN}/sql?query=[SELECT * FROM {table}]`, everyone(), "North"],
]);

/** Every route.ts outside /api/v1, by its folder. */
const HANDLERS: Record<string, Case[]> = {
  "/api/1/datastore/[[...path]]": [
    ...dkanReads,
    [`GET ${DKAN}/query/schema`, everyone()],
    [`GET ${DKAN}/imports/{table}`, everyone()],
    [`GET ${DKAN}/imports`, anyPublisher()],
    [`POST ${DKAN}/imports?resource_ids[]={spare}`, ownerOnly()],
    [`DELETE ${DKAN}/imports?resource_id={spare}`, ownerOnly()],
    [`DELETE ${DKAN}/imports/{spare}`, ownerOnly()],
  ],
  "/api/3/action/[action]": [
    ["GET /api/3/action/package_search", everyone(), PUBLISHED],
    ["GET /api/3/action/package_show?id={waiting}", everyone(404)],
    ["GET /api/3/action/datastore_search?resource_id={table}", everyone(), "North"],
  ],
  "/api/health": [["GET /api/health", everyone()]],
  // Only its own token opens it, not even an administrator's.
  "/api/metrics": [["GET /api/metrics", everyone(401)]],
  "/catalog.jsonld": [["GET /catalog.jsonld", everyone(), PUBLISHED]],
  "/catalog.rdf": [["GET /catalog.rdf", everyone(), PUBLISHED]],
  "/catalog.ttl": [["GET /catalog.ttl", everyone(), PUBLISHED]],
  "/csw/[[...filters]]": [
    ["GET /csw", everyone()],
    ["GET /csw?request=GetRecords&resultType=results", everyone(), PUBLISHED],
    [
      "GET /csw/q=wards?request=GetRecords&resultType=results&outputSchema=csw:IsoRecord",
      everyone(),
      PUBLISHED,
    ],
    ["GET /csw?request=GetRecordById&id={waiting}", everyone()],
  ],
  "/dcat-us-3.json": [["GET /dcat-us-3.json", everyone(), PUBLISHED]],
  "/data.json": [["GET /data.json", everyone(), PUBLISHED]],
  "/dataset/[[...path]]": [
    ["GET /dataset/{published}.ttl", everyone(), PUBLISHED],
    ["GET /dataset/{waiting}.ttl", everyone(404)],
  ],
  "/datastore/dump/[id]": [["GET /datastore/dump/{table}", everyone(), "North"]],
  "/feed.atom": [["GET /feed.atom", everyone(), PUBLISHED]],
  "/oai/[filters]": [["GET /oai/q=wards?verb=ListRecords&metadataPrefix=oai_dc", everyone(), PUBLISHED]],
  "/oai": [["GET /oai?verb=ListRecords&metadataPrefix=oai_dc", everyone(), PUBLISHED]],
  "/ogc/[[...path]]": [
    ["GET /ogc", everyone()],
    ["GET /ogc/collections/catalog/items", everyone(), PUBLISHED],
    ["GET /ogc/collections/catalog/items?ids={waiting}", everyone()],
    ["GET /ogc/collections/catalog/items/{published}", everyone(), PUBLISHED],
    ["GET /ogc/collections/catalog/items/{waiting}", everyone(404)],
  ],
  "/outlines.svg": [["GET /outlines.svg?longitude=0&latitude=50&span=20", everyone()]],
  "/sitemap.xml": [["GET /sitemap.xml?part=0", everyone(), "/datasets/"]],
};

const TESTED_ELSEWHERE = {
  "/api/v1/[[...path]]": "api.test.ts",
  "/api/auth/[...nextauth]": "e2e/accounts.spec.ts and e2e/deployed-sign-in.spec.ts",
};

type Handlers = Record<string, (request: Request, context: object) => Promise<Response>>;
const modules = new Map(
  Object.entries(import.meta.glob<Handlers>("../../app/**/route.ts")).map(([file, load]) => [
    file.slice("../../app".length, -"/route.ts".length),
    load,
  ]),
);

useDatabase();

let world: World;
let ids: Record<string, string>;

beforeAll(async () => {
  configure({ HARVEST_METRICS_TOKEN: "a token for the metrics alone" });
  world = await createWorld();
  const repository = await createRepository({ organisationId: world.owner.organisationId });
  const table = await publishCsv(repository, "ward,seats\nNorth,1\n", PUBLISHED);
  const spare = await publishCsv(repository, "ward,seats\nSouth,2\n", "Spare");
  const published = await db.dataset.findUniqueOrThrow({ where: { key: table.datasetKey! } });
  const [waiting] = await seedDatasets({ ...repository, review: "all" }, [{ title: SECRET }]);
  ids = { table: table.id, spare: spare.id, published: published.id, waiting: waiting!.id };
});

async function call(folder: string, line: string, role: (typeof ROLES)[number]) {
  const [, method, path] = /^(\S+) (.*)$/.exec(line.replace(/\{(\w+)\}/g, (_, name) => ids[name]!))!;
  const url = new URL(path!, "http://127.0.0.1:3000");
  const rest = url.pathname.split("/").slice(folder.split("/").length - 1);
  const headers = role === "visitor" ? undefined : { authorization: `Bearer ${world[role].token}` };
  const handlers = await modules.get(folder)!();
  const params = Promise.resolve({ path: rest, id: rest[0], action: rest[0] });
  return handlers[method!]!(new Request(url, { method, headers }), { params });
}

it("lists every route handler", () => {
  expect(Object.keys({ ...HANDLERS, ...TESTED_ELSEWHERE }).sort()).toEqual([...modules.keys()].sort());
});

it("lists every route of the DKAN interface", () => {
  const shapeOf = (line: string) =>
    line
      .split("?")[0]!
      .replace(DKAN, "")
      .replace(/\{\w+\}|\b0\b/g, "*");
  expect(HANDLERS["/api/1/datastore/[[...path]]"]!.map(([line]) => shapeOf(line)).sort()).toEqual(
    dkanRoutes.map(({ method, path }) => shapeOf(`${method} ${path}`)).sort(),
  );
});

describe.each(Object.entries(HANDLERS))("%s", (folder, cases) => {
  it.each(cases.map(([line, statuses, holds = ""]) => ({ line, statuses, holds })))(
    "$line",
    async ({ line, statuses, holds }) => {
      for (const [index, role] of ROLES.entries()) {
        const response = await call(folder, line, role);
        const text = await response.text();
        expect(response.status, `${role}: ${text.slice(0, 300)}`).toBe(statuses[index]);
        expect(text).toContain(holds);
        expect(text).not.toContain(SECRET);
        if (!line.includes("{waiting}")) expect(text).not.toContain(ids.waiting);
      }
    },
  );
});
