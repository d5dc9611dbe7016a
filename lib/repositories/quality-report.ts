import { db, sql } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { QUALITY_CHECKS } from "@/lib/model/quality";
import type { QualityReport } from "@/lib/model/repository";
import { managedBy, noSuchRepository } from "./find-repository";

/** Judges the latest revision of each dataset that is not withdrawn: what the source says now. */
export async function qualityReport(actor: Actor, { id }: { id: string }): Promise<QualityReport> {
  if (!(await db.repository.count({ where: { id, ...managedBy(actor) } }))) throw noSuchRepository();

  const groups = await sql.all<{ quality: number; count: number }>(
    `SELECT v."quality", COUNT(*) AS "count"
       FROM "Dataset" d JOIN "Revision" v ON v."id" = d."latestRevisionId"
      WHERE d."repositoryId" = ? AND d."withdrawnAt" IS NULL
      GROUP BY v."quality"`,
    [id],
  );
  const countLacking = (bit: number): number =>
    groups.reduce((sum, { quality, count }) => (quality & bit ? sum : sum + count), 0);

  const datasets = countLacking(0);
  const checks = QUALITY_CHECKS.map(({ bit, ...check }) => ({ ...check, failing: countLacking(bit) }));
  const failing = checks.reduce((sum, check) => sum + check.failing, 0);
  return {
    datasets,
    // Rounded down, so that 100 means no gap at all.
    score: datasets
      ? Math.floor((100 * (datasets * checks.length - failing)) / (datasets * checks.length))
      : null,
    checks: checks.sort((a, b) => b.failing - a.failing),
  };
}
