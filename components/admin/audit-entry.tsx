import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { describeUndoing } from "@/components/approvals/wording";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Confirm } from "@/components/ui/confirm";
import { DescriptionList } from "@/components/ui/description-list";
import { Dialog } from "@/components/ui/dialog";
import { Disclosure } from "@/components/ui/disclosure";
import { inWords } from "@/components/ui/in-words";
import { Pagination } from "@/components/ui/pagination";
import { Loaded } from "@/components/ui/states";
import { toast } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import type { DecisionView } from "@/lib/model/dataset/review";
import type { List } from "@/lib/model/paging";
import type { AuditedDataset, AuditEventView } from "@/lib/model/site/audit";

const PAGE_SIZE = 20;

export function AuditEntry({ event }: { event: AuditEventView }): ReactNode {
  const t = useTranslations();
  const { summary, link, details, datasets, canUndo, decisionId } = event;
  const [dialog, setDialog] = useState<"datasets" | "undo">();
  const close = (): void => setDialog(undefined);

  async function undo(): Promise<void> {
    const decision = await api.post<DecisionView>(`/decisions/${decisionId}/undo`);
    toast(decision.finished ? describeUndoing(t, decision) : t("admin.audit.undoing"));
  }

  return (
    <div className="space-y-1.5 wrap-anywhere">
      <div className="flex items-start justify-between gap-3">
        {link && !datasets.items.some(({ id }) => link.endsWith(id)) ? (
          <Link href={link} prefetch={false} className="link">
            {summary}
          </Link>
        ) : (
          <p>{summary}</p>
        )}
        {canUndo && (
          <Button size="sm" className="md:-my-1.5" onClick={() => setDialog("undo")}>
            <Undo2 /> {t("staff.undo")}
          </Button>
        )}
      </div>
      {datasets.total > 0 && <DatasetLinks datasets={datasets.items} />}
      {datasets.total > datasets.items.length && (
        <button type="button" className="link text-[0.8125rem]" onClick={() => setDialog("datasets")}>
          {t("admin.audit.listAll", { count: datasets.total })}
        </button>
      )}
      {details !== null && (
        <Disclosure summary={t("common.details")}>
          <Details details={details} />
        </Disclosure>
      )}
      <Dialog open={dialog === "datasets"} title={summary} onClose={close}>
        <AllDatasets eventId={event.id} />
      </Dialog>
      <Confirm
        open={dialog === "undo"}
        title={t("admin.audit.undoQuestion")}
        confirmLabel={t("staff.undo")}
        onConfirm={undo}
        onClose={close}
      >
        <p className="font-medium">{summary}</p>
        <p>{t("admin.audit.undoEffect")}</p>
      </Confirm>
    </div>
  );
}

function DatasetLinks({ datasets }: { datasets: AuditedDataset[] }): ReactNode {
  return (
    <ul className="space-y-1 border-l-2 pl-2.5 text-[0.8125rem] wrap-anywhere">
      {datasets.map(({ id, title }) => (
        <li key={id}>
          <Link href={`/datasets/${id}`} prefetch={false} className="link">
            {title}
          </Link>
        </li>
      ))}
    </ul>
  );
}

function AllDatasets({ eventId }: { eventId: number }): ReactNode {
  const [offset, setOffset] = useState(0);
  const list = useQuery({
    queryKey: ["audit", eventId, "datasets", offset],
    queryFn: () => api.get<List<AuditedDataset>>(`/audit/${eventId}/datasets`, { limit: PAGE_SIZE, offset }),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={list}>
      {({ items, total }) => (
        <>
          <DatasetLinks datasets={items} />
          <Pagination className="mt-4" total={total} limit={PAGE_SIZE} offset={offset} onChange={setOffset} />
        </>
      )}
    </Loaded>
  );
}

const isEdit = (entry: [string, unknown]): entry is [string, { from: unknown; to: unknown }] =>
  entry[1] instanceof Object && "to" in entry[1];

function Details({ details }: { details: unknown }): ReactNode {
  const t = useTranslations();
  const entries = Object.entries(details ?? {});
  if (entries.length === 0 || !entries.every(isEdit))
    return <CodeBlock>{JSON.stringify(details, null, 2)}</CodeBlock>;
  return (
    <DescriptionList
      items={entries.map(([field, { from, to }]) => [
        field,
        <div key={field} className="space-y-0.5 whitespace-pre-line">
          <del className="text-muted block">{inWords(t, from, Infinity)}</del>
          <ins className="block no-underline">{inWords(t, to, Infinity)}</ins>
        </div>,
      ])}
    />
  );
}
