import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { buffer } from "node:stream/consumers";
import * as ckan from "@/app/api/3/action/[action]/route";
import * as jsonld from "@/app/catalog.jsonld/route";
import * as rdf from "@/app/catalog.rdf/route";
import * as turtle from "@/app/catalog.ttl/route";
import * as csw from "@/app/csw/[[...filters]]/route";
import * as dataJson from "@/app/data.json/route";
import * as dcatUs3 from "@/app/dcat-us-3.json/route";
import * as oldLinks from "@/app/dataset/[[...path]]/route";
import * as atom from "@/app/feed.atom/route";
import * as oai from "@/app/oai/route";
import * as ogc from "@/app/ogc/[[...path]]/route";
import { configure } from "@/lib/config";
import { type LoopbackServer, serve } from "../support/serve";

const HANDLERS: Record<string, (request: Request) => Promise<Response>> = {
  "/data.json": dataJson.GET,
  "/dcat-us-3.json": dcatUs3.GET,
  "/catalog.ttl": turtle.GET,
  "/catalog.rdf": rdf.GET,
  "/catalog.jsonld": jsonld.GET,
  "/feed.atom": atom.GET,
};

function route(request: Request): Promise<Response> | undefined {
  const { pathname } = new URL(request.url);
  const [first, ...path] = pathname.split("/").slice(1).map(decodeURIComponent);
  if (first === "dataset") return oldLinks.GET(request, { params: Promise.resolve({ path }) });
  if (first === "oai") return request.method === "POST" ? oai.POST(request) : oai.GET(request);
  if (first === "csw") return request.method === "POST" ? csw.POST(request) : csw.GET(request);
  if (first === "ogc") return ogc.GET(request);
  if (first === "api") return ckan.GET(request, { params: Promise.resolve({ action: path.at(-1) ?? "" }) });
  return HANDLERS[pathname]?.(request);
}

/** Serves this process's catalog through the feeds' own route handlers, and makes that its public URL. */
export async function servePortal(): Promise<LoopbackServer> {
  const server = await serve(async (url, response, incoming) => {
    const body = incoming.method === "POST" ? new Uint8Array(await buffer(incoming)) : undefined;
    const request = new Request(url, {
      method: incoming.method,
      headers: incoming.headers as HeadersInit,
      body,
    });
    const reply = (await route(request)) ?? new Response("Not found", { status: 404 });
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    // A client may hang up once it has seen enough.
    await pipeline(reply.body ? Readable.fromWeb(reply.body as never) : Readable.from([]), response).catch(
      () => {},
    );
  });
  configure({ HARVEST_PUBLIC_URL: server.url });
  return server;
}
