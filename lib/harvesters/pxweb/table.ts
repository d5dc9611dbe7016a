import { z } from "zod";
import type { Entry, GatherContext } from "../harvester";
import { getObject } from "../shared/json-document";
import type { Offset } from "../shared/paging";

export const PxWebOptions = z.object({
  language: z.string().trim().default("").meta({
    title: "Language",
    description: "For version 2. By default it is the site's own, which has every table.",
  }),
  notes: z.boolean().default(false).meta({
    title: "Read notes and contacts",
    description: "For version 2. It takes a request for each table that has changed.",
  }),
});
export type PxWebOptions = z.infer<typeof PxWebOptions>;
export type Context = GatherContext<PxWebOptions, Offset>;

const Members = z.looseObject({});

/** A table, with what the rest of its source says of it. */
const Table = z.object({
  version: z.literal([1, 2]),
  /** Its address in the API. */
  url: z.string(),
  language: z.string().optional(),
  license: z.string().optional(),
  /** As it was listed. */
  listed: Members,
  /** In version 1, the folders above it. */
  folders: z.array(Members).optional(),
  metadata: Members.optional(),
});
export type Table = z.infer<typeof Table>;

const Pending = z.object({ table: Table, delayMs: z.number() });

/** An entry whose metadata is read when the table is new, or is listed otherwise than before. */
export function pendingEntry(remoteId: string, table: Table, delayMs: number): Entry<Table> {
  const ref = JSON.stringify({ table, delayMs });
  return { remoteId, ref, stamp: table.listed.updated ? JSON.stringify(table) : undefined };
}

export async function fetchTable(ref: string, { http }: Context): Promise<Table> {
  const { table, delayMs } = Pending.parse(JSON.parse(ref));
  const { body } = await (table.version === 1
    ? getObject(http, table.url, { delayMs })
    : getObject(http, `${table.url}/metadata`, { delayMs, query: { lang: table.language } }));
  return { ...table, metadata: body };
}
