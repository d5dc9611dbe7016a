import { expressionBuilder } from "kysely";
import { query as outsideTransactions, type Query, type Rows, type Tables } from "@/lib/db";
import type { Condition } from "@/lib/db/expressions";
import { HoldVerdict, type HoldsView } from "@/lib/model/dataset/holds";
import { inSql, IS_HELD } from "./dataset-status";

/** Of a held record, its job and its dataset: the hold that it reported is the one that stands. */
function stillWaits(): Condition {
  const eb = expressionBuilder<Tables, "JobRecord" | "Job" | "Dataset">();
  return eb.and([
    eb("JobRecord.holdVerdict", "is", null),
    eb("Job.dryRun", "=", false),
    eb("Job.undoneAt", "is", null),
    inSql(IS_HELD),
    eb("Job.endedAt", "is", null).or("Job.endedAt", ">=", eb.ref("Dataset.heldAt")),
  ]);
}

const recordsOfRuns = (query: Query) =>
  query
    .selectFrom("JobRecord")
    .innerJoin("Job", "Job.id", "JobRecord.jobId")
    .innerJoin("Dataset", "Dataset.key", "JobRecord.datasetKey");

/** The records in which runs reported the present holds of these datasets, oldest first. */
export function readHeldRecords(
  query: Query,
  keys: readonly number[],
): Promise<{ id: number; datasetKey: number; jobId: string }[]> {
  return recordsOfRuns(query)
    .select(["JobRecord.id", "Dataset.key as datasetKey", "jobId"])
    .where("datasetKey", "in", keys)
    .where("outcome", "=", "held")
    .where(stillWaits())
    .orderBy("JobRecord.id")
    .execute();
}

/** What has become of the withdrawals that a run held. */
export async function readHolds(job: Rows.Job): Promise<HoldsView> {
  if (job.dryRun || job.held + job.confirmed === 0) return { waiting: 0, decided: [], lapsed: 0 };
  const groups = await recordsOfRuns(outsideTransactions)
    .select(({ fn }) => [
      "holdVerdict as verdict",
      "decidedBy as by",
      fn.countAll<number>().as("count"),
      fn.countAll<number>().filterWhere(stillWaits()).as("waiting"),
    ])
    .where("jobId", "=", job.id)
    .where("outcome", "in", ["held", "withdrawn"])
    .where((eb) => eb("outcome", "=", "held").or("holdVerdict", "is not", null))
    .groupBy(["holdVerdict", "decidedBy"])
    .orderBy("holdVerdict")
    .orderBy("decidedBy")
    .execute();
  const { count = 0, waiting = 0 } = groups.find(({ verdict }) => verdict === null) ?? {};
  return {
    waiting,
    decided: groups.flatMap(({ verdict, by, count }) =>
      verdict ? { verdict: HoldVerdict.parse(verdict), by: by ?? "", count } : [],
    ),
    lapsed: count - waiting,
  };
}
