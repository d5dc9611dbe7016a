import type { Prisma, Rows } from "@/lib/db";
import { Frequency, nextEligible } from "@/lib/model/frequency";

/** Update data that makes the next run list everything, and stops a run under way from undoing that. */
export const FORGET_WATERMARK = {
  watermark: null,
  validators: null,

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
