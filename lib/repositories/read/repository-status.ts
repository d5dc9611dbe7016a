import type { Rows } from "@/lib/db";
import type { RepositoryStatus } from "@/lib/model/repository/repository";

export interface Standing {
  state: Rows.Repository["state"];
  paused: boolean;
  deleted: boolean;
  hasHolds: boolean;
  /** Of its queued or running job. */
  liveStatus: string | null | undefined;
  /** Of its last harvest that was not cancelled. */
  lastStatus: string | null | undefined;
}

/** The one word for a repository: whatever most needs saying. */
export function repositoryStatus({
  state,
  paused,
  deleted,
  hasHolds,
  liveStatus,
  lastStatus,
}: Standing): RepositoryStatus {
  if (deleted) return "deleted";
  if (liveStatus === "running" || liveStatus === "queued") return liveStatus;
  if (state === "pending" || state === "rejected") return state;
  if (paused) return "paused";
  if (lastStatus === "failed" || lastStatus === "partial") return lastStatus;
  if (hasHolds) return "held";
  return lastStatus ? "healthy" : "idle";
}
