import { z } from "zod";
import { queryOn } from "@/lib/db";
import type { Dialect, SnapshotSql } from "@/lib/db/dialect";
import { parseJsonColumn } from "@/lib/db/json-column";
import { appliedMigrations } from "@/lib/db/migrate";
import { readInstallRecord, type InstallRecord } from "@/lib/storage/install-id";

/** What a database holds, as far as that tells which store is its own. */
export interface Stock {
  migrations: string[];
  record?: InstallRecord;
  /** People have put something in it. */
  holdsData: boolean;
  /** It holds data, or at least a portal or a worker has run on it. */
  wasUsed: boolean;
  /** It names a stored file of any kind. */
  hasFiles: boolean;
  /** The ids of its users and organisations. */
  owners: string[];
  /** Each table's id, and the version that it serves. */
  tables: Map<string, string | undefined>;
  uploads: string[];
  /** The saved credentials of each repository, which only its own secret opens. */
  sealed: string[];
  lastActiveAt: number;
}

const Served = z.object({ version: z.string() });

/** Runs before any migration, so it reads only columns that every release has. */
export async function readStock(sql: SnapshotSql, provider?: Dialect["provider"]): Promise<Stock> {
  const isMigrated = (await sql.tables()).some((table) => table.name === "Setting");
  const query = queryOn(sql, provider);
  const all = async <Row>(select: { execute(): Promise<Row[]> }): Promise<Row[]> =>
    isMigrated ? select.execute() : [];

  const owners = await all(
    query.selectFrom("User").select("id").unionAll(query.selectFrom("Organisation").select("id")),
  );
  const tables = await all(query.selectFrom("DataTable").select(["id", "current", "download", "updatedAt"]));
  const uploads = await all(query.selectFrom("Upload").select("id"));
  const repositories = await all(query.selectFrom("Repository").select("credentials"));
  const [audited] = await all(query.selectFrom("AuditEvent").select("at").orderBy("id", "desc").limit(1));
  const links = await all(query.selectFrom("AccountLink").select("hash").limit(1));
  const counters = await all(query.selectFrom("Counter").select("name").limit(1));
  const holdsData = owners.length + tables.length > 0;

  return {
    migrations: isMigrated ? await appliedMigrations(sql) : [],
    record: isMigrated ? await readInstallRecord(query) : undefined,
    holdsData,
    wasUsed: holdsData || links.length + counters.length > 0,
    hasFiles: uploads.length > 0 || tables.some(({ current, download }) => current ?? download),
    owners: owners.map(({ id }) => id),
    tables: new Map(tables.map(({ id, current }) => [id, parseJsonColumn(Served, current)?.version])),
    uploads: uploads.map(({ id }) => id),
    sealed: repositories.flatMap(({ credentials }) => credentials ?? []),
    lastActiveAt: tables.reduce((last, { updatedAt }) => Math.max(last, +updatedAt), +(audited?.at ?? 0)),
  };
}
