import type { TransactionSql } from "../dialect";

const DROP_TABLE = /^DROP\s+TABLE\s+(?:IF\s+EXISTS\s+)?(?:"?main"?\.)?["`[]?(\w+)/i;

/**
 * Runs a migration, but refuses to drop a table that others point at. Prisma changes a table by copying
 * and dropping it, with `PRAGMA foreign_keys=OFF`. That does nothing inside a transaction, so ON DELETE
 * CASCADE would silently empty the children.
 */
export async function runSparingChildren(sql: TransactionSql, script: string): Promise<void> {
  for (const part of script.replaceAll(/^\s*--.*$/gm, "").split(/(?=\bDROP\s+TABLE\b)/i)) {
    const [, table] = DROP_TABLE.exec(part) ?? [];
    const children = table ? await childrenOf(sql, table) : [];
    if (children.length > 0) {
      throw new Error(
        `A migration drops ${table}, which would delete rows of ${children.join(", ")}. Use ALTER TABLE instead.`,
      );
    }
    await sql.script(part);
  }
}

async function childrenOf(sql: TransactionSql, table: string): Promise<string[]> {
  const rows = await sql.all<{ name: string }>(
    `SELECT DISTINCT t.name FROM sqlite_schema t, pragma_foreign_key_list(t.name) k
     WHERE t.type = 'table' AND k."table" = ? COLLATE NOCASE AND t.name <> k."table" ORDER BY t.name`,
    [table],
  );
  return rows.map((row) => row.name);
}
