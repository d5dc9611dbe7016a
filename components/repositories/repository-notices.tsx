import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { plural } from "@/lib/client/format";
import type { RepositoryView } from "@/lib/model/repository";
import { LastError } from "./last-error";
import { SettleButtons } from "./repository-actions";

function fateOfDatasets({ datasetsFate, datasets }: RepositoryView): string {
  if (datasetsFate === "withdrawn") return "Its datasets were withdrawn.";
  if (datasetsFate === "kept") return "Its datasets were kept in the catalog.";
  return datasets > 0
    ? `An administrator has yet to keep or withdraw its ${plural(datasets, "dataset")}.`
    : "";
}

/** The one thing about a repository that needs attention, if anything does. */
export function RepositoryNotice({
  repository,
  isAdmin,
}: {
  repository: RepositoryView;
  isAdmin: boolean;
}): ReactNode {
  const { deletedAt, datasets, datasetsFate, state, rejectionReason } = repository;
  if (deletedAt) {
    const canSettle = isAdmin && (datasets > 0 || datasetsFate === "withdrawn");
    return (
      <Notice tone="neutral" actions={canSettle && <SettleButtons repository={repository} />}>
        Deleted <RelativeTime time={deletedAt} />. {fateOfDatasets(repository)}
      </Notice>
    );
  }
  if (state === "rejected") {
    return (
      <Notice tone="danger" quiet>
        <strong className="font-semibold">Rejected:</strong>{" "}
        <span className="whitespace-pre-line">{rejectionReason}</span>
        {!isAdmin && (
          <span className="text-muted block">Editing the repository sends it back to review.</span>
        )}
      </Notice>
    );
  }
  return <LastError repository={repository} />;
}

export function hasNotice({ deletedAt, state, lastError }: RepositoryView): boolean {
  return deletedAt !== null || state === "rejected" || lastError !== null;
}
