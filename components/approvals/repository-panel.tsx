import { Eye } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { RepositoryPreview } from "@/components/repositories/preview-result";
import { useProtocols } from "@/components/repositories/queries";
import { QueueButton, RejectButton, SettleButtons } from "@/components/repositories/repository-actions";
import { CopiesNotice } from "@/components/repositories/repository-notices";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DescriptionList } from "@/components/ui/description-list";
import { useFormat } from "@/lib/client/format";
import type { RepositoryView } from "@/lib/model/repository/repository";

interface RepositoryPanelProps {
  repository: RepositoryView;
  /** The source is contacted only once an administrator asks. */
  isPreviewed: boolean;
  onPreview: () => void;
}

export function RepositoryPanel({ repository, isPreviewed, onPreview }: RepositoryPanelProps): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const { id, name, protocol, deletedAt } = repository;
  const protocols = useProtocols().data;
  const options = Object.entries(repository.options).map(
    ([option, value]) => `${option}: ${JSON.stringify(value)}`,
  );
  return (
    <>
      <div className="flex flex-wrap gap-2">
        {deletedAt ? (
          <SettleButtons repository={repository} />
        ) : (
          <>
            <QueueButton repository={repository} variant="primary" />
            <QueueButton repository={repository} full />
            <RejectButton repository={repository} />
          </>
        )}
      </div>
      <div>
        <h2 className="text-lg leading-snug font-semibold wrap-anywhere">
          <Link prefetch={false} className="hover:underline" href={`/repositories/${id}`}>
            {name}
          </Link>
        </h2>
        <p className="text-muted mt-1">
          {deletedAt
            ? t("approvals.repositories.deletedEffect", { count: repository.datasets })
            : t("approvals.repositories.queueEffect")}
        </p>
      </div>
      <CopiesNotice repository={repository} />
      <DescriptionList
        items={[
          [t("common.address"), repository.url],
          [t("common.protocol"), protocols?.find((one) => one.id === protocol)?.title ?? protocol],
          [t("staff.organisation"), repository.organisationName],
          [t("staff.frequency"), t(`staff.frequencies.${repository.frequency}`)],
          [t("staff.review"), t(`staff.reviewPolicies.${repository.review}`)],
          [t("staff.credentials"), repository.hasCredentials && t("approvals.repositories.credentialsSaved")],
          [t("approvals.repositories.options"), format.list(options)],
        ]}
      />
      {isPreviewed ? (
        <Card flush title={t("staff.preview")}>
          <RepositoryPreview repository={repository} />
        </Card>
      ) : (
        !deletedAt && (
          <Button onClick={onPreview}>
            <Eye /> {t("approvals.repositories.previewItsDatasets")}
          </Button>
        )
      )}
    </>
  );
}
