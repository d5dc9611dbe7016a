import type { Rows } from "@/lib/db";
import type { RepositoryStatus } from "@/lib/model/repository";

export interface Standing {
  state: Rows.Repository["state"];
  paused: boolean;
  deleted: boolean;
  /** Of its queued or running job. */
  liveStatus: string | null | undefined;
  /** Of its last real run that was not cancelled. */
  lastStatus: string | null | undefined;
}

/** The one word for a repository: whatever most needs saying. */
export function repositoryStatus({
  state,
  paused,
  deleted,
  liveStatus,
  lastStatus,
}: Standing): RepositoryStatus {
  if (deleted) return "deleted";
  if (liveStatus === "running" || liveStatus === "queued") return liveStatus;
  if (state === "pending" || state === "rejected") return state;
  if (paused) return "paused";
  if (lastStatus === "failed" || lastStatus === "partial") return lastStatus;
  return lastStatus ? "healthy" : "idle";
}
