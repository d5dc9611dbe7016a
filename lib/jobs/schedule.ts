import type { Prisma, Rows, Transaction } from "@/lib/db";
import { type Frequency, nextEligible } from "@/lib/model/repository/frequency";

/** Update data that makes the next run list everything, and stops a run under way from undoing that. */
export const FORGET_WATERMARK = {
  watermark: null,
  validators: null,
  failedRecords: null,
  lastCompleteAt: null,
  settingsVersion: { increment: 1 },
} satisfies Prisma.RepositoryUpdateInput;

/** For a new URL, protocol or options: what the harvester knew of the old source no longer holds either. */
export const FORGET_SOURCE = { ...FORGET_WATERMARK, memory: null } satisfies Prisma.RepositoryUpdateInput;

/** A few bad records or a locked folder, in a listing that was otherwise whole, do not make a run a failure. */
export const HARVESTED_DESPITE = ["records-failed", "parts-unread"];

const REAL_RUN = { dryRun: false, reimport: false };

/** A repository's new `eligibleAt` after an edit, if that changes it. One that has never run is not scheduled. */
export async function eligibleAfterEdit(
  tx: Transaction,
  { id, lastAttemptAt, failures }: Pick<Rows.Repository, "id" | "lastAttemptAt" | "failures">,
  edit: { frequency: Frequency | undefined; mayMend: boolean },
): Promise<Date | null | undefined> {
  if (!lastAttemptAt) return undefined;
  const last = await tx.job.findFirst({
    where: { repositoryId: id, ...REAL_RUN, endedAt: { not: null } },
    orderBy: { queuedAt: "desc" },
    select: { status: true },
  });
  if (edit.mayMend && (failures > 0 || last?.status === "partial")) return new Date();
  const awaitsRetry = last?.status === "failed" || (failures > 0 && last?.status !== "cancelled");
  return edit.frequency && !awaitsRetry ? nextEligible(edit.frequency, lastAttemptAt) : undefined;
}

/** After an undo, the catalog is as an earlier harvest left it, so that one is the repository's last success. */
export async function rewindLastSuccess(
  tx: Transaction,
  undone: { id: string; repositoryId: string },
): Promise<void> {
  const { id, repositoryId } = undone;
  const standing = await tx.job.findFirst({
    where: {
      repositoryId,
      id: { not: id },
      OR: [{ status: "succeeded" }, { status: "partial", errorCode: { in: HARVESTED_DESPITE } }],
      ...REAL_RUN,
      undoneAt: null,
    },
    orderBy: { queuedAt: "desc" },
    select: { endedAt: true },
  });
  await tx.repository.update({
    where: { id: repositoryId },
    data: { lastSuccessAt: standing?.endedAt ?? null },
  });
}
