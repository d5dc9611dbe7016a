import type { Prisma, Rows, Transaction } from "@/lib/db";
import { Frequency, nextEligible } from "@/lib/model/repository/frequency";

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

/** The value for a repository's `eligibleAt`. One that has never run is not scheduled. */
export function eligibleAt(
  repository: Pick<Rows.Repository, "frequency" | "lastAttemptAt" | "failures">,
): Date | null {
  const { frequency, lastAttemptAt, failures } = repository;
  return lastAttemptAt && nextEligible(Frequency.parse(frequency), lastAttemptAt, failures);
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
      OR: [{ status: "succeeded" }, { status: "partial", errorCode: "records-failed" }],
      dryRun: false,
      reimport: false,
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
