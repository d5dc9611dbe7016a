"use client";

import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { FaultList } from "@/components/jobs/fault-list";
import { ReasonList } from "@/components/jobs/reason-list";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { EmptyState, Loaded } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import type { Translate } from "@/lib/client/translate";
import { formatLabels } from "@/lib/model/dataset/labels";
import { qualityBits, qualityGaps } from "@/lib/model/dataset/quality";
import type { Preview } from "@/lib/model/repository/discovery";
import type { RepositoryView } from "@/lib/model/repository/repository";

function summary(t: Translate, { datasets, read, total, complete }: Preview): string {
  const found = datasets.length;
  if (complete) return t("repositories.preview.whole", { total: total ?? read, found });
  if (total === undefined) return t("repositories.preview.partOfUnknown", { found, read });
  return t("repositories.preview.part", { found, read, total });
}

/** It belongs inside `<Card flush>`. */
export function PreviewResult({ preview }: { preview: Preview }): ReactNode {
  const t = useTranslations();
  const { datasets, skipped, failed, warnings, problem, caveat, read } = preview;
  return (
    <div className="text-sm">
      <div className="space-y-4 p-4 sm:px-5">
        {problem && (
          <Notice tone="danger" title={t("repositories.preview.unreadable")}>
            {problem.message}
          </Notice>
        )}
        {caveat && <Notice>{caveat}</Notice>}
        {(read > 0 || !(problem ?? caveat)) && <p role="status">{summary(t, preview)}</p>}
        <FaultList outcome="failed" faults={failed} />
        <FaultList outcome="incomplete" faults={warnings} />
        <ReasonList status="skipped" reasons={skipped} />
      </div>
      {read === 0 && !problem && !caveat && (
        <EmptyState title={t("repositories.preview.nothingTitle")}>
          {t("repositories.preview.nothingText")}
        </EmptyState>
      )}
      <ul aria-label={t("repositories.preview.sampleOfDatasets")}>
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
                .map(({ id }) => t(`staff.qualityGaps.${id}`))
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
