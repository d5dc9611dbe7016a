import { Eye } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { RepositoryPreview } from "@/components/repositories/preview-result";
import { useProtocols } from "@/components/repositories/queries";
import { QueueButton, SettleButtons } from "@/components/repositories/repository-actions";
import { REVIEW_LABELS } from "@/components/repositories/wording";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DescriptionList } from "@/components/ui/description-list";
import { FREQUENCY_LABELS } from "@/lib/model/frequency";
import type { RepositoryView } from "@/lib/model/repository";
import { datasets } from "./wording";

interface RepositoryPanelProps {
  repository: RepositoryView;
  /** The source is contacted only once an administrator asks. */
  isPreviewed: boolean;
  onPreview: () => void;
  onReject: () => void;
}

export function RepositoryPanel({
  repository,
  isPreviewed,
  onPreview,
  onReject,
}: RepositoryPanelProps): ReactNode {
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
            <Button onClick={onReject}>Reject</Button>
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
            ? `It has ${datasets(repository.datasets)}. Whatever is published stays public until you decide.`
            : "Queueing accepts it. From then on it is harvested on its schedule."}
        </p>
      </div>
      <DescriptionList
        items={[
          ["Address", repository.url],
          ["Protocol", protocols?.find((one) => one.id === protocol)?.title ?? protocol],
          ["Organisation", repository.organisationName],
          ["Frequency", FREQUENCY_LABELS[repository.frequency]],
          ["Review", REVIEW_LABELS[repository.review]],
          ["Credentials", repository.hasCredentials && "Saved"],
          ["Options", options.join(", ")],
        ]}
      />
      {isPreviewed ? (
        <Card flush title="Preview">
          <RepositoryPreview repository={repository} />
        </Card>
      ) : (
        !deletedAt && (
          <Button onClick={onPreview}>
            <Eye /> Preview its datasets
          </Button>
        )
      )}
    </>
  );
}
