import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useCan } from "@/components/shell/permissions";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import type { RepositoryView } from "@/lib/model/repository/repository";
import { RepositoryPreview } from "../preview-result";
import { QueueButton, RejectButton } from "../repository-actions";

export function ReviewNotice({ repository }: { repository: RepositoryView }): ReactNode {
  const t = useTranslations();
  const can = useCan();
  const [isPreviewing, setPreviewing] = useState(false);
  if (!can("repository.accept")) {
    return (
      <Notice title={t("repositories.review.waitingTitle")}>{t("repositories.review.waitingText")}</Notice>
    );
  }

  const actions = (
    <>
      <Button size="sm" onClick={() => setPreviewing(true)}>
        {t("staff.preview")}
      </Button>
      <RejectButton repository={repository} size="sm" />
      <QueueButton repository={repository} size="sm" full />
      <QueueButton repository={repository} size="sm" variant="primary" />
    </>
  );
  return (
    <>
      <Notice tone="warning" title={t("repositories.review.title")} actions={actions}>
        {t("repositories.review.text")}
      </Notice>
      <Dialog
        open={isPreviewing}
        wide
        title={t("repositories.review.sampleOf", { name: repository.name })}
        onClose={() => setPreviewing(false)}
      >
        <div className="-mx-4 sm:-mx-5">
          <RepositoryPreview repository={repository} />
        </div>
      </Dialog>
    </>
  );
}
