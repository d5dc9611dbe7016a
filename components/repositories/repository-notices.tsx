import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/permissions";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { useFormat } from "@/lib/client/format";
import type { Translate } from "@/lib/client/translate";
import type { RepositoryView } from "@/lib/model/repository/repository";
import { LastError } from "./last-error";
import { SettleButtons } from "./repository-actions";

interface NoticeProps {
  repository: RepositoryView;
}

const strong = (words: ReactNode): ReactNode => <strong className="font-semibold">{words}</strong>;

function fateOfDatasets(t: Translate, { datasetsFate, datasets }: RepositoryView): string {
  if (datasetsFate === "withdrawn") return t("repositories.notices.datasetsWithdrawn");
  if (datasetsFate === "kept") return t("repositories.notices.datasetsKept");
  return datasets > 0 ? t("repositories.notices.datasetsUndecided", { count: datasets }) : "";
}

/** What needs attention in a repository, if anything does. */
export function RepositoryNotices({ repository }: NoticeProps): ReactNode {
  if (!hasNotice(repository)) return null;
  return (
    <div className="space-y-2">
      <StandingNotice repository={repository} />
      <HeldNotice repository={repository} />
      <CopiesNotice repository={repository} />
    </div>
  );
}

function StandingNotice({ repository }: NoticeProps): ReactNode {
  const t = useTranslations();
  const can = useCan();
  const { deletedAt, datasets, datasetsFate, state, rejectionReason } = repository;
  if (deletedAt) {
    const canSettle = can("repository.settle") && (datasets > 0 || datasetsFate === "withdrawn");
    return (
      <Notice tone="neutral" actions={canSettle && <SettleButtons repository={repository} />}>
        {t.rich("repositories.notices.deleted", { time: () => <RelativeTime time={deletedAt} /> })}{" "}
        {fateOfDatasets(t, repository)}
      </Notice>
    );
  }
  if (state === "rejected") {
    return (
      <Notice tone="danger" quiet>
        <strong className="font-semibold">{t("repositories.notices.rejected")}</strong>{" "}
        <span className="whitespace-pre-line">{rejectionReason}</span>
        {!can("repository.accept") && (
          <span className="text-muted block">{t("repositories.notices.editToResubmit")}</span>
        )}
      </Notice>
    );
  }
  return <LastError repository={repository} />;
}

function HeldNotice({ repository: { id, held, organisationId } }: NoticeProps): ReactNode {
  const t = useTranslations();
  const mayDecide = useCan()("dataset.decide", organisationId);
  if (held === 0) return null;
  const href = mayDecide
    ? `/approvals?tab=held&repositoryId=${id}`
    : `/repositories/${id}?tab=datasets&status=held`;
  return (
    <Notice tone="warning" quiet>
      {t.rich("repositories.notices.held", { count: held, strong })}{" "}
      <Link href={href} prefetch={false} className="link">
        {t(mayDecide ? "repositories.notices.reviewHeld" : "repositories.notices.seeHeld", { count: held })}
      </Link>
    </Notice>
  );
}

export function CopiesNotice({ repository: { copies } }: Pick<NoticeProps, "repository">): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  if (copies.length === 0) return null;
  return (
    <Notice tone="warning" quiet>
      {t.rich("repositories.notices.copies", {
        strong,
        copies: () =>
          format.list(
            copies.map(({ id, name, organisationName }) => (
              <span key={id}>
                <Link href={`/repositories/${id}`} prefetch={false} className="link">
                  {name}
                </Link>{" "}
                ({organisationName})
              </span>
            )),
          ),
      })}
    </Notice>
  );
}

export function hasNotice({ deletedAt, state, lastError, held, copies }: RepositoryView): boolean {
  return deletedAt !== null || state === "rejected" || lastError !== null || held > 0 || copies.length > 0;
}
