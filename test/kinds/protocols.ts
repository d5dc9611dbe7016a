import { request as forward, type IncomingMessage, type ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { allHarvesters } from "@/lib/harvesters/registry";
import { db } from "@/lib/db";
import { getJob } from "@/lib/harvest/jobs/get-job";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { hydraFeed } from "../sources/dcat";
import { pxwebVersion1 } from "../sources/pxweb";
import type { MockOptions, MockProtocol } from "../sources/source";
import { scenario } from "../support/scenario";
import { serveInTest } from "../support/serve-in-test";

// Each file here tries one kind of fault on every protocol. A new harvester needs only its test/sources/<id>.ts.

export interface Protocol {
  name: string;
  id: string;
  mock?: MockProtocol;
}

export const PROTOCOLS: Protocol[] = [
  ...(await allHarvesters()).map(({ info: { id } }) => ({ name: id, id })),
  { name: "paged dcat", id: "dcat", mock: { ...hydraFeed, path: `${hydraFeed.path}?page_size=10` } },
  { name: "pxweb 1", id: "pxweb", mock: pxwebVersion1() },
];

/** Answers in front of a source. `ask` gets what the source itself would send. */
export type Gateway = (
  ask: () => Promise<{ status: number; headers: IncomingMessage["headers"]; body: Buffer }>,
  request: IncomingMessage,
  response: ServerResponse,
) => unknown;

export async function harvesting({ id, mock }: Protocol, options: MockOptions, gateway?: Gateway) {
  const world = await scenario({ pageSize: 10, ...options }, { protocol: id }, mock);
  if (gateway) {
    const { origin, url } = world.source;
    const front = await serveInTest((_, response, request) =>
      gateway(() => relay(origin, request), request, response),
    );
    await db.repository.update({
      where: { id: world.repositoryId },
      data: { url: url.replace(origin, front.url) },
    });
  }
  return {
    ...world,
    harvest: async () => getJob(COMMAND_LINE, await world.harvest()),
    full: async () => getJob(COMMAND_LINE, await world.full()),
    sourceTitles: () => world.source.records.map(({ title }) => title).sort(),
  };
}

async function relay(origin: string, { url, headers }: IncomingMessage) {
  const reply = await new Promise<IncomingMessage>((resolve) =>
    forward(origin + url, { headers }, resolve).end(),
  );
  const { "content-length": _length, "transfer-encoding": _coding, ...rest } = reply.headers;
  return { status: reply.statusCode!, headers: rest, body: await buffer(reply) };
}

/** A gateway that edits each reply, as Latin-1 so that it can write any byte. */
export function rewriting(edit: (text: string) => string): Gateway {
  return async (ask, _request, response) => {
    const { status, headers, body } = await ask();
    return response.writeHead(status, headers).end(edit(body.toString("latin1")), "latin1");
  };
}
