import type { CompareOptions } from "@/lib/catalog/compare-records";
import type { Rows } from "@/lib/db";
import type { Lease } from "@/lib/queue/lease";
import type { Ledger } from "../listing/ledger";
import type { Progress } from "./progress";

/** What the steps of one attempt at a job share. */
export interface Run {
  job: Rows.Job;
  repository: Rows.Repository;
  lease: Lease;
  progress: Progress;
  ledger: Ledger;
  compare: CompareOptions;
  /** Keys of datasets that the source said it has deleted. */
  deleted: Set<number>;
  /** Keys of datasets whose record is still listed but no longer counts as a dataset. */
  dropped: Set<number>;
}
