import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useViewer } from "@/components/shell/permissions";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { toast, toastError } from "@/components/ui/toast";
import { api, ApiError } from "@/lib/client/api";
import type { Translate } from "@/lib/client/translate";
import { useAction } from "@/lib/client/use-action";
import { canSomewhere } from "@/lib/model/account/permissions";
import type { BulkAction, BulkResult, RepositoryView } from "@/lib/model/repository/repository";

/** A row as it was when it was ticked. The list may be read again, but the person chose what they saw then. */
export type Tick = Pick<RepositoryView, "id" | "etag">;

type Action = BulkAction["action"];

function report(t: Translate, { done, refused }: BulkResult, action: Action): void {
  if (done > 0) toast(t(`repositories.bulk.actions.${action}.done`, { count: done }));
  if (refused[0])
    toast(t("repositories.bulk.passedOver", { count: refused.length, reason: refused[0].message }), {
      tone: "danger",
    });
}

export function BulkBar({ ticks, onDone }: { ticks: Tick[]; onDone: () => void }): ReactNode {
  const t = useTranslations();
  const mayQueue = canSomewhere(useViewer(), "job.queue");
  const [isDeleting, setDeleting] = useState(false);
  const bulk = useAction(send, { onError: toastError });

  async function send(action: Action): Promise<void> {
    const [ids, etags] = [ticks.map(({ id }) => id), ticks.map(({ etag }) => etag)];
    try {
      report(t, await api.post<BulkResult>("/repositories/bulk", { ids, etags, action }), action);
    } catch (error) {
      // Ticks that are stale would be refused again, so they go, and the rows must be chosen afresh.
      if (!(error instanceof ApiError && error.changes)) throw error;
      report(t, { done: 0, refused: ids.map((id) => ({ id, message: error.message })) }, action);
    }
    onDone();
  }

  const actions: Action[] = mayQueue ? ["harvest", "full-harvest", "pause", "resume"] : ["pause", "resume"];

  return (
    <div
      role="group"
      aria-label={t("repositories.bulk.selectedRepositories")}
      className="bg-surface shadow-float sticky bottom-4 z-10 mx-auto flex w-fit flex-wrap items-center gap-2 rounded-xl border px-4 py-2.5"
    >
      <p role="status" className="mr-2 text-sm font-medium">
        {t("staff.selectedCount", { count: ticks.length })}
      </p>
      {actions.map((action) => (
        <Button key={action} size="sm" disabled={bulk.isPending} onClick={() => bulk.mutate(action)}>
          {t(`repositories.bulk.actions.${action}.label`)}
        </Button>
      ))}
      <Button size="sm" disabled={bulk.isPending} onClick={() => setDeleting(true)}>
        {t("repositories.bulk.actions.delete.label")}
      </Button>
      <Button size="sm" variant="ghost" onClick={onDone}>
        {t("staff.clear")}
      </Button>
      <Confirm
        open={isDeleting}
        title={t("repositories.bulk.deleteQuestion", { count: ticks.length })}
        confirmLabel={t("staff.delete")}
        danger
        onConfirm={() => send("delete")}
        onClose={() => setDeleting(false)}
      >
        <p>{t("repositories.bulk.deleteEffect")}</p>
      </Confirm>
    </div>
  );
}
