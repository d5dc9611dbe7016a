import { sql, type Transaction } from "@/lib/db";
import type { Mark } from "../listing/ledger";
import type { Run } from "./run";

const PAGES_PER_READ = 100;

interface Listed {
  marks: Mark[];
  deleted: number[];
  dropped: number[];
}

/** Keeps what a page listed, so that a resumed job still knows which datasets are absent. */
export async function savePage(tx: Transaction, run: Run, listed: Listed): Promise<void> {
  const number = run.progress.checkpoint.pages++;
  await tx.sql.insert("JobPage", [{ jobId: run.job.id, number, listed: JSON.stringify(listed) }]);
  remember(run, listed);
}

export async function restorePages(run: Run): Promise<void> {
  for (let from = 0; from < run.progress.checkpoint.pages; from += PAGES_PER_READ) {
    const pages = await sql.all<{ listed: string }>(
      `SELECT "listed" FROM "JobPage" WHERE "jobId" = ? AND "number" >= ? AND "number" < ?`,
      [run.job.id, from, from + PAGES_PER_READ],
    );
    for (const page of pages) {
      const listed = JSON.parse(page.listed) as Listed;
      run.ledger.restore(listed.marks);
      remember(run, listed);
    }
  }
}

function remember(run: Run, { deleted, dropped }: Listed): void {
  for (const key of deleted) run.deleted.add(key);
  for (const key of dropped) run.dropped.add(key);
}
