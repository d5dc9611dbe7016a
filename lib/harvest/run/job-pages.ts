import { z } from "zod";
import { db, type Transaction } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import type { Run } from "./run";

const PAGES_PER_READ = 100;

const Listed = z.object({
  marks: z.array(z.tuple([z.string(), z.number()])),
  deleted: z.array(z.number()),
  dropped: z.array(z.number()),
});
type Listed = z.infer<typeof Listed>;

/** Keeps what a page listed, so that a resumed job still knows which datasets are absent. */
export async function savePage(tx: Transaction, run: Run, listed: Listed): Promise<void> {
  const number = run.progress.checkpoint.pages++;
  await tx.sql.insert("JobPage", [{ jobId: run.job.id, number, listed: JSON.stringify(listed) }]);
  remember(run, listed);
}

export async function restorePages(run: Run): Promise<void> {
  for (let from = 0; from < run.progress.checkpoint.pages; from += PAGES_PER_READ) {
    const pages = await db.jobPage.findMany({
      where: { jobId: run.job.id, number: { gte: from, lt: from + PAGES_PER_READ } },
    });
    for (const page of pages) {
      const listed = parseJsonColumn(Listed, page.listed);
      run.seen.restore(listed.marks);
      remember(run, listed);
    }
  }
}

function remember(run: Run, { deleted, dropped }: Listed): void {
  for (const key of deleted) run.deleted.add(key);
  for (const key of dropped) run.dropped.add(key);
}
