import { inSql, IS_LIVE } from "@/lib/catalog/dataset-status";
import { db, query } from "@/lib/db";
import type { Actor } from "@/lib/model/account/actor";
import { QUALITY_CHECKS } from "@/lib/model/dataset/quality";
import type { QualityReport } from "@/lib/model/repository/repository";
import { managedBy, noSuchRepository } from "../find-repository";

/** Judges the latest revision of each dataset that is not withdrawn: what the source says now. */
export async function qualityReport(actor: Actor, { id }: { id: string }): Promise<QualityReport> {
  if (!(await db.repository.count({ where: { id, ...managedBy(actor, "repository.read") } })))
    throw noSuchRepository();

  const groups = await query
    .selectFrom("Dataset")
    .innerJoin("Revision", "Revision.id", "Dataset.latestRevisionId")
    .select(({ fn }) => ["quality", fn.countAll<number>().as("count")])
    .where("repositoryId", "=", id)
    .where(inSql(IS_LIVE))
    .groupBy("quality")
    .execute();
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
