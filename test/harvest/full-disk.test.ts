import { afterAll, beforeAll, expect, test } from "vitest";
import { closeDatabase, db, sql, transaction } from "@/lib/db";
import { migrate } from "@/lib/db/migrate";
import { NOTHING, scenario } from "../support/scenario";

// Always on SQLite, whose page limit fails a write exactly as a full disk does.
beforeAll(() => migrate());
afterAll(closeDatabase);

const limitPages = (pages: number) => transaction((tx) => tx.sql.script(`PRAGMA max_page_count = ${pages}`));

test("a full disk fails the job, corrupts nothing, and the next run completes the catalog", async () => {
  const { full } = await scenario({ count: 2000, pageSize: 100 });
  await limitPages(300);
  const failed = await full();
  expect(failed).toMatchObject({ status: "failed", errorCode: "disk-full" });

  const { added } = failed.counts;
  expect(added).toBeGreaterThan(0);
  expect([await db.dataset.count(), await db.revision.count(), await db.catalogEntry.count()]).toEqual([
    added,
    added,
    added,
  ]);
  expect(await sql.all("SELECT * FROM pragma_quick_check")).toEqual([{ quick_check: "ok" }]);

  await limitPages(1_000_000);
  expect((await full()).counts).toEqual({ ...NOTHING, unchanged: added, added: 2000 - added });
});
