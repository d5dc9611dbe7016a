"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { Pagination } from "@/components/ui/pagination";
import { Loaded } from "@/components/ui/states";
import { Status } from "@/components/ui/status";
import { api } from "@/lib/client/api";
import { useFormat } from "@/lib/client/format";
import type { RevisionDetail, RevisionSummary } from "@/lib/model/dataset/view";
import type { List } from "@/lib/model/paging";
import { FieldDiff } from "./lazy";

interface RevisionsProps {
  datasetId: string;
  newest: List<RevisionSummary>;
  limit: number;
}

export function Revisions({ datasetId, newest, limit }: RevisionsProps): ReactNode {
  const t = useTranslations();
  const [offset, setOffset] = useState(0);
  const older = useQuery({
    queryKey: ["datasets", datasetId, "revisions", { offset }],
    queryFn: ({ signal }) =>
      api.get<List<RevisionSummary>>(`/datasets/${datasetId}/revisions`, { limit, offset }, signal),
    enabled: offset > 0,
    placeholderData: keepPreviousData,
  });
  const draw = ({ items }: List<RevisionSummary>): ReactNode => (
    <ol className="divide-y">
      {items.map((revision) => (
        <Revision key={revision.id} datasetId={datasetId} revision={revision} />
      ))}
    </ol>
  );

  return (
    <Card flush title={t("dataset.revisions.title")}>
      {offset === 0 ? draw(newest) : <Loaded query={older}>{draw}</Loaded>}
      <Pagination
        label={t("dataset.revisions.pages")}
        total={newest.total}
        limit={limit}
        offset={offset}
        onChange={setOffset}
      />
    </Card>
  );
}

function Revision({ datasetId, revision }: { datasetId: string; revision: RevisionSummary }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const [isOpen, setOpen] = useState(false);
  const { id, verdict, first, fields, reason, decidedBy } = revision;
  const detail = useQuery({
    queryKey: ["datasets", datasetId, "revisions", id, fields],
    queryFn: ({ signal }) => api.get<RevisionDetail>(`/datasets/${datasetId}/revisions/${id}`, {}, signal),
    enabled: isOpen,
  });

  return (
    <li className="space-y-1 px-4 py-3 text-sm sm:px-5">
      <p className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <time dateTime={revision.createdAt} className="font-medium tabular-nums">
          {format.dateTime(revision.createdAt)}
        </time>
        {revision.published && <Badge tone="accent">{t("dataset.revisions.current")}</Badge>}
        {verdict === "undone" && <Status status="cancelled" label={t("terms.statuses.undone")} />}
        {(verdict === "pending" || verdict === "rejected") && <Status status={verdict} />}
      </p>
      {decidedBy && (
        <p className="text-muted wrap-anywhere">
          {reason
            ? t("dataset.revisions.reviewedWithReason", { name: decidedBy, reason })
            : t("dataset.revisions.reviewed", { name: decidedBy })}
        </p>
      )}
      {first || fields.length === 0 ? (
        <p className="text-muted">
          {first ? t("dataset.revisions.earliest") : t("dataset.revisions.nothingChanged")}
        </p>
      ) : (
        <Disclosure
          summary={t("dataset.revisions.changed", {
            fields: format.list(fields.map((field) => t(`terms.fieldsInSentence.${field}`))),
          })}
          // It may have been opened before the scripts arrived.
          ref={(details) => void (details?.open && setOpen(true))}
          onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
        >
          {isOpen && <Loaded query={detail}>{({ changes }) => <FieldDiff changes={changes} />}</Loaded>}
        </Disclosure>
      )}
    </li>
  );
}
