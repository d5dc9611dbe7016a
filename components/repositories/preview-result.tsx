"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ReasonList } from "@/components/jobs/reason-list";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { EmptyState, Loaded } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { formatNumber, plural } from "@/lib/client/format";
import { formatLabels } from "@/lib/model/dataset-labels";
import type { Preview } from "@/lib/model/discovery";
import { qualityBits, qualityGaps } from "@/lib/model/quality";
import type { RepositoryView } from "@/lib/model/repository";

function summary({ datasets, read, total, complete }: Preview): string {
  const found = plural(datasets.length, "dataset");
  if (complete) return `The source lists ${plural(total ?? read, "record")}. This sample shows ${found}.`;
  const size =
    total === undefined ? "It does not say how many it has." : `It has ${formatNumber(total)} in all.`;
  return `A sample of ${found} from the source’s first ${plural(read, "record")}. ${size}`;
}

/** It belongs inside `<Card flush>`. */
export function PreviewResult({ preview }: { preview: Preview }): ReactNode {
  const { datasets, skipped, failed, problem, read } = preview;
  return (
    <div className="text-sm">
      <div className="space-y-4 p-4 sm:px-5">
        {problem && (
          <Notice tone="danger" title="The source could not be read">
            {problem.message}
          </Notice>
        )}
        {(read > 0 || !problem) && <p role="status">{summary(preview)}</p>}
        <ReasonList status="failed" reasons={failed} />
        <ReasonList status="skipped" reasons={skipped} />
      </div>
      {read === 0 && !problem && (
        <EmptyState title="The source lists nothing">
          Check the address and any filter among the options.
        </EmptyState>
      )}
      <ul aria-label="Sample of datasets">
        {datasets.map(({ remoteId, document }) => (
          <li key={remoteId} className="border-t px-4 py-2.5 sm:px-5">
            <p className="font-medium wrap-anywhere">{document.title}</p>
            <p className="text-muted mt-1 flex flex-wrap items-center gap-1.5 text-xs">
              {formatLabels(document)
                .slice(0, 5)
                .map((format) => (
                  <Badge key={format}>{format}</Badge>
                ))}
              {qualityGaps(qualityBits(document))
                .map(({ gap }) => gap)
                .join(" · ")}
            </p>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Reads a sample from a saved repository's source, once, when it is first drawn. */
export function RepositoryPreview({
  repository: { id, url, protocol, options },
}: {
  repository: RepositoryView;
}): ReactNode {
  const request = { repositoryId: id, url, protocol, options };
  const preview = useQuery({
    queryKey: ["preview", request],
    queryFn: () => api.post<Preview>("/discovery/preview", request),
    staleTime: "static",
    gcTime: 0,
  });
  return <Loaded query={preview}>{(data) => <PreviewResult preview={data} />}</Loaded>;
}
