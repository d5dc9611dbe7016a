import fc from "fast-check";
import { expect, test } from "vitest";
import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import { DAY } from "./date-windows";
import { byCursor, byOffset, type Listing, type Offset, type OffsetPaging } from "./paging";

const RUNS = { seed: 17, numRuns: 300 };
const size = fc.integer({ min: 1, max: 40 });

/** `cap` cuts pages without a word. From request `tiresAt` on, a page longer than `heaviest` fails. */
const servers = fc.record({
  count: fc.nat(90),
  pageSize: size,
  cap: size,
  heaviest: size,
  tiresAt: fc.nat(8),
  numbered: fc.boolean(),
  hasTotal: fc.boolean(),
  countsToLimit: fc.boolean(),
});
type Server = typeof servers extends fc.Arbitrary<infer Value> ? Value : never;

const idsTo = (count: number) => Array.from({ length: count }, (_, at) => String(at));
const entriesOf = (ids: string[]) => ids.map((remoteId) => ({ remoteId, raw: null }));

function sizing({ cap, heaviest, tiresAt }: Server) {
  let requests = 0;
  return (wanted: number) => {
    if (requests++ >= tiresAt && Math.min(wanted, cap) > heaviest)
      throw new SourceError("too-large", message("harvesters.noIdentifier"));
    return Math.min(wanted, cap);
  };
}

function offsetSource(server: Server, created: number[] = [], limit = Infinity): OffsetPaging<null> {
  const { count, pageSize, numbered, hasTotal, countsToLimit } = server;
  const granted = sizing(server);
  return {
    pageSize,
    numbered,
    limit,
    async read({ offset, page, size, dates: { from = -Infinity, until = Infinity } }) {
      const length = granted(size);
      const matched = idsTo(count).filter(
        (_, at) => (created[at] ?? 0) >= from && (created[at] ?? 0) < until,
      );
      const start = numbered ? (page - 1) * length : offset;
      return {
        entries: entriesOf(matched.slice(0, limit).slice(start, start + length)),
        total: hasTotal ? Math.min(matched.length, countsToLimit ? limit : Infinity) : undefined,
      };
    },
  };
}

/** To the end, or as an interrupted run would: to the first cursor after `pages` pages. */
async function drain<Cursor>(listing: Listing<null, Cursor>, pages = Infinity) {
  const ids: unknown[] = [];
  for (;;) {
    const step = await listing.next();
    if (step.done) return { ids, coverage: step.value.coverage };
    ids.push(...step.value.entries.map(({ remoteId }) => remoteId));
    if (--pages <= 0 && step.value.cursor !== undefined) return { ids, cursor: step.value.cursor };
  }
}

test("by cursor, each record comes once, however pages are cut and wherever the run resumes", async () => {
  const property = fc.asyncProperty(servers, fc.nat(6), async (server, pages) => {
    const [all, granted] = [idsTo(server.count), sizing(server)];
    const list = (cursor?: string) =>
      byCursor<null>(
        { cursor },
        {
          pageSize: server.pageSize,
          async read({ cursor = "-1", size }) {
            const ids = all.slice(Number(cursor) + 1).slice(0, granted(size));
            return { entries: entriesOf(ids), next: ids.at(-1) };
          },
        },
      );
    const first = await drain(list(), pages);
    const rest = first.cursor === undefined ? { ...first, ids: [] } : await drain(list(first.cursor));
    expect([...first.ids, ...rest.ids]).toEqual(all);
    expect(rest.coverage).toBe("complete");
  });
  await fc.assert(property, RUNS);
});

test("by offset, each record comes once, and a resumed listing proves nothing", async () => {
  const property = fc.asyncProperty(servers, fc.integer({ min: 1, max: 12 }), async (server, pages) => {
    const source = offsetSource(server);
    const list = (cursor?: Offset) => byOffset({ cursor }, source);
    const first = await drain(list(), pages);
    const rest = first.cursor ? await drain(list(first.cursor)) : { ...first, ids: [] };
    expect([...first.ids, ...rest.ids]).toEqual(idsTo(server.count));
    expect(rest.coverage).toBe(first.cursor ? "unproven" : "complete");
  });
  await fc.assert(property, RUNS);
});

test("past a limit, date windows reach every record, or the listing does not say that it is complete", async () => {
  const dates = fc.array(fc.oneof(fc.constant(19_000 * DAY), fc.integer({ min: 0, max: 20_000 * DAY })), {
    minLength: 90,
    maxLength: 90,
  });
  const limits = fc.integer({ min: 5, max: 60 });
  const property = fc.asyncProperty(servers, dates, limits, async (server, created, limit) => {
    const { ids, coverage } = await drain(byOffset({}, offsetSource(server, created, limit)));
    if (coverage === "complete") expect(new Set(ids)).toEqual(new Set(idsTo(server.count)));

    const seconds = created.slice(0, server.count).map((time) => Math.floor(time / 1000));
    const isCrowded = seconds.some((second) => seconds.filter((other) => other === second).length >= limit);
    if (server.hasTotal && !isCrowded) expect(coverage).toBe("complete");
  });
  await fc.assert(property, RUNS);
});
