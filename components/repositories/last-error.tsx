import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { remedyAdvice } from "@/components/jobs/wording";
import { Notice } from "@/components/ui/notice";
import type { RepositoryView } from "@/lib/model/repository/repository";

/** What went wrong in the last run, and whether anyone has to act. */
export function LastError({ repository }: { repository: RepositoryView }): ReactNode {
  const t = useTranslations();
  const { id, lastError, failures, eligibleAt } = repository;
  if (!lastError) return null;

  const remedy = lastError.remedy;
  const advice = remedyAdvice(t, remedy, repository);
  return (
    <Notice tone={failures > 0 ? "danger" : "warning"} quiet>
      <strong className="font-semibold">{t("repositories.lastError.advice", { advice, failures })}</strong>{" "}
      {lastError.message} {failures > 1 && eligibleAt && `${t("repositories.lastError.backingOff")} `}
      <Link href={`/jobs/${lastError.jobId}`} prefetch={false} className="link">
        {t("repositories.lastError.seeRun")}
      </Link>
      {remedy === "settings" && (
        <>
          {" · "}
          <Link href={`/repositories/${id}/edit`} prefetch={false} className="link">
            {t("staff.editSettings")}
          </Link>
        </>
      )}
    </Notice>
  );
}
