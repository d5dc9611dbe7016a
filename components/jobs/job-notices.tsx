import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/permissions";
import { LinkButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import type { JobProps } from "./job-props";
import { Trace } from "./trace";
import { remedyAdvice } from "./wording";

/** What concerns the run as a whole. */
export function JobNotices({ job, repository }: JobProps): ReactNode {
  const t = useTranslations();
  const { error, remedy, trace, doubt, dryRun, undoneAt, status } = job;
  return (
    <>
      {error && (
        <Notice
          tone={status === "failed" ? "danger" : "warning"}
          title={error}
          actions={
            remedy === "settings" &&
            !repository.deletedAt && (
              <LinkButton size="sm" href={`/repositories/${repository.id}/edit`}>
                {t("staff.editSettings")}
              </LinkButton>
            )
          }
        >
          {remedyAdvice(t, remedy, repository)}.
          <Trace trace={trace} />
        </Notice>
      )}
      {doubt && (
        <Notice tone="warning" title={doubt}>
          {t("jobs.notices.unproven")}
        </Notice>
      )}
      {dryRun && <Notice>{t("jobs.notices.dryRun")}</Notice>}
      {undoneAt && (
        <Notice tone="neutral">
          {t.rich("jobs.notices.undone", { time: () => <RelativeTime time={undoneAt} /> })}
        </Notice>
      )}
      {!undoneAt && <Holds job={job} repository={repository} />}
    </>
  );
}

function Holds({ job: { holds }, repository }: JobProps): ReactNode {
  const t = useTranslations();
  const can = useCan();
  const { waiting, decided, lapsed } = holds;
  const total = decided.reduce((sum, { count }) => sum + count, waiting + lapsed);
  if (total === 0) return null;
  const review = (
    <LinkButton size="sm" href={`/approvals?tab=held&repositoryId=${repository.id}`}>
      {t("jobs.notices.reviewHolds")}
    </LinkButton>
  );
  return (
    <Notice
      tone={waiting > 0 ? "warning" : "neutral"}
      title={t("jobs.notices.held", { count: total })}
      actions={can("dataset.decide", repository.organisationId) && waiting > 0 && review}
    >
      {waiting > 0 && <p>{t("jobs.notices.holdsWaiting", { count: waiting })}</p>}
      {decided.map(({ verdict, by, count }) => (
        <p key={`${verdict} ${by}`}>{t(`jobs.notices.holdsDecided.${verdict}`, { by, count })}</p>
      ))}
      {lapsed > 0 && <p>{t("jobs.notices.holdsLapsed", { count: lapsed })}</p>}
    </Notice>
  );
}
