import type { Query, Rows, Transaction } from "@/lib/db";
import { lower } from "@/lib/db/expressions";
import { parseJsonColumn } from "@/lib/db/json-column";
import { DIRECT } from "@/lib/model/dataset/direct";
import { AlreadyRegistered } from "@/lib/model/repository/already-registered";
import { RepositorySettings } from "@/lib/model/repository/repository";

/** What decides which records a repository brings in, as it is stored. */
export type Source = Pick<Rows.Repository, "url" | "protocol" | "options">;

type Placed = Source & Pick<Rows.Repository, "organisationId">;
export type Copy = Placed & Pick<Rows.Repository, "id" | "name"> & { organisationName: string };

/** The same for every spelling of a source. Options at their default are never stored, so they need no care. */
export function sourceKey({ url, protocol, options }: Source): string {
  const { host, pathname, searchParams } = new URL(url);
  searchParams.sort();
  const path = pathname.replace(/(?<!\/)\/+$/, "");
  return JSON.stringify([
    protocol,
    host,
    path,
    String(searchParams),
    unordered(parseJsonColumn(RepositorySettings.shape.options, options)),
  ]);
}

/** Neither the order of the options nor that of a list among them changes what is harvested. */
function unordered(options: Record<string, unknown>): string[] {
  const asSet = (value: unknown): unknown => (Array.isArray(value) ? value.toSorted() : value);
  return Object.entries(options)
    .map(([name, value]) => JSON.stringify([name, asSet(value)]))
    .sort();
}

/** The repositories, not deleted, that have this source. */
export async function findCopies(query: Query, source: Source): Promise<Copy[]> {
  const key = sourceKey(source);
  return (await readLive(query, patternFor(source.url))).filter((row) => sourceKey(row) === key);
}

/** Every repository that is not deleted, by `sourceKey`. */
export async function groupBySource(query: Query): Promise<Map<string, Copy[]>> {
  const groups = new Map<string, Copy[]>();
  for (const row of await readLive(query, "%")) {
    const key = sourceKey(row);
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return groups;
}

/** Call it after `takeTurn`, before a repository takes this source in this organisation. */
export async function refuseCopy(tx: Transaction, wanted: Placed): Promise<void> {
  const copies = await findCopies(tx.query, wanted);
  const existing = copies.find(({ organisationId }) => organisationId === wanted.organisationId);
  if (existing) throw new AlreadyRegistered(existing);
}

function readLive(query: Query, urlPattern: string): Promise<Copy[]> {
  return query
    .selectFrom("Repository")
    .innerJoin("Organisation", "Organisation.id", "Repository.organisationId")
    .select(["Repository.id", "Repository.name", "url", "protocol", "options", "organisationId"])
    .select("Organisation.name as organisationName")
    .where("deletedAt", "is", null)
    .where("protocol", "<>", DIRECT)
    .where(({ ref }) => lower(ref("url")), "like", urlPattern)
    .orderBy("Repository.id")
    .execute();
}

/** Matches every spelling of the URL and few others, so that a long list does not read every row for each line. */
function patternFor(url: string): string {
  const { hostname, pathname } = new URL(url);
  const words = `${hostname}${pathname}`.toLowerCase().split(/[./]/);
  return `%${words.filter((word) => /^(?!xn--)[\w-]+$/.test(word)).join("%")}%`;
}
