import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Handler, type LoopbackServer, serve } from "../support/serve";

export interface MockRecord {
  id: string;
  title: string;
  /** An ISO instant. */
  modified: string;
}

export interface MockOptions {
  /** How many records it starts with. The default is none. */
  count?: number;
  /** The most records in one reply, whatever is asked for. */
  pageSize?: number;
  latencyMs?: number;
  /** How far a search index pages, for the protocols that have one. */
  searchWindow?: number;
}

/** What a protocol's handler sees of its source. */
export interface Catalog {
  /** Sorted by id. */
  readonly records: readonly MockRecord[];
  readonly pageSize: number;
  readonly searchWindow: number;
  find(id: string): MockRecord | undefined;
  /** The index of the first record whose id sorts after this one, for paging by key. */
  indexAfter(id: string): number;
  /**
   * Pass every record that a reply lists through here: it throws when a test has asked for a failure.
   * A `light` reply has little more than identifiers.
   */
  send<Records extends readonly MockRecord[]>(records: Records, reply?: { light: boolean }): Records;
}

/** One protocol's imitation. Each test/sources/<protocol id>.ts exports one as its default. */
export interface MockProtocol {
  /** The endpoint below the server's root, such as "/csw". */
  path: string;
  handler(catalog: Catalog): Handler;
}

/** The title of a harvested dataset is its record's `title`. Its remote id is up to the protocol. */
export interface MockSource extends LoopbackServer {
  /** The server's root. `url` is the endpoint to register. */
  origin: string;
  readonly records: readonly MockRecord[];
  latencyMs: number;
  /** A reply with more whole records than this takes so long that a gateway answers 504. */
  mostPerReply: number;
  /** Ids of records that are counted wherever the protocol counts, and left out of every list. */
  withheld: string[];
  /** Adds a record, or edits the one with that id. `modified` defaults to now. */
  put(record: Pick<MockRecord, "id"> & Partial<MockRecord>): void;
  remove(id: string): void;
  /** Until `recover`, a reply that would list this record, or a later one, fails instead. */
  failFrom(id: string, status?: number): void;
  recover(): void;
}

/** Ids sort as their numbers do: record-000000, record-000001 and so on. */
export function mockRecord(index: number): MockRecord {
  return {
    id: `record-${String(index).padStart(6, "0")}`,
    title: `${TOPICS[index % TOPICS.length]} in district ${index}`,
    modified: new Date(Date.UTC(2024, 0, 1) + index * 60_000).toISOString().replace(".000", ""),
  };
}

const TOPICS = ["Air quality", "Bus stops", "Flood zones", "Land use", "School places", "Soil", "Traffic"];

class PlannedFailure extends Error {
  constructor(readonly status: number) {
    super();
  }
}

/** Starts a mock on loopback. Only ids, titles and dates are held, so 100,000 records cost little. */
export async function startSource(
  protocol: MockProtocol | string,
  { count = 0, pageSize = 1000, latencyMs = 0, searchWindow = Infinity }: MockOptions = {},
): Promise<MockSource> {
  const { path, handler }: MockProtocol =
    typeof protocol === "string"
      ? (await import(join(import.meta.dirname, `${protocol}.ts`))).default
      : protocol;
  const records = Array.from({ length: count }, (_, index) => mockRecord(index));
  let failure: { id: string; status: number } | undefined;

  function indexAfter(id: string): number {
    let [low, high] = [0, records.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (records[middle]!.id <= id) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  function find(id: string): MockRecord | undefined {
    const record = records[indexAfter(id) - 1];
    return record?.id === id ? record : undefined;
  }

  function send<Records extends readonly MockRecord[]>(listed: Records, reply?: { light: boolean }): Records {
    if (listed.length > source.mostPerReply && !reply?.light) throw new PlannedFailure(504);
    const planned = failure;
    if (planned && listed.some(({ id }) => id >= planned.id)) throw new PlannedFailure(planned.status);
    if (source.withheld.length === 0) return listed;
    return listed.filter(({ id }) => !source.withheld.includes(id)) as readonly MockRecord[] as Records;
  }

  const answer = handler({ records, pageSize, searchWindow, find, indexAfter, send });
  const server = await serve(async (url, response, request) => {
    if (source.latencyMs) await sleep(source.latencyMs);
    try {
      return await answer(url, response, request);
    } catch (error) {
      if (!(error instanceof PlannedFailure)) throw error;
      return response.headersSent ? response.destroy() : response.writeHead(error.status).end("Out of order");
    }
  });

  const source: MockSource = {
    ...server,
    origin: server.url,
    url: server.url + path,
    records,
    latencyMs,
    mostPerReply: Infinity,
    withheld: [],
    put(record) {
      const old = find(record.id);
      const fresh = { title: record.id, ...old, modified: new Date().toISOString(), ...record };
      records.splice(indexAfter(record.id) - (old ? 1 : 0), old ? 1 : 0, fresh);
    },
    remove(id) {
      if (find(id)) records.splice(indexAfter(id) - 1, 1);
    },
    failFrom: (id, status = 500) => void (failure = { id, status }),
    recover: () => void (failure = undefined),
  };
  return source;
}

export function notFound(response: ServerResponse): ServerResponse {
  return response.writeHead(404).end("Not found");
}
