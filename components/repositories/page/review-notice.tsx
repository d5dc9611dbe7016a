import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import type { RepositoryView } from "@/lib/model/repository";
import { RepositoryPreview } from "../preview-result";
import { QueueButton, RejectButton } from "../repository-actions";

export function ReviewNotice({
  repository,
  isAdmin,
}: {
  repository: RepositoryView;
  isAdmin: boolean;
}): ReactNode {
  const [isPreviewing, setPreviewing] = useState(false);
  if (!isAdmin) {
    return (
      <Notice title="An administrator reviews this repository next">
        It is harvested once it is accepted, and you are notified either way.
      </Notice>
    );
  }

  const actions = (
    <>
      <Button size="sm" onClick={() => setPreviewing(true)}>
        Preview
      </Button>
      <RejectButton repository={repository} size="sm" />
      <QueueButton repository={repository} size="sm" full />
      <QueueButton repository={repository} size="sm" variant="primary" />
    </>
  );
  return (
    <>
      <Notice tone="warning" title="This repository waits for your review" actions={actions}>
        Queuing a harvest accepts it and starts its schedule.
      </Notice>
      <Dialog
        open={isPreviewing}
        wide
        title={`A sample of ${repository.name}`}
        onClose={() => setPreviewing(false)}
      >
        <div className="-mx-4 sm:-mx-5">
          <RepositoryPreview repository={repository} />
        </div>
      </Dialog>
    </>
  );
}
