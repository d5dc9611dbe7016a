import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { toast, toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { plural } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import type { BulkAction, BulkResult } from "@/lib/model/repository";

type Action = BulkAction["action"];

const WORDS: Record<Action, { label: string; done: string }> = {
  harvest: { label: "Queue for Harvest", done: "Queued" },
  "full-harvest": { label: "Queue for Full Harvest", done: "Queued" },
  pause: { label: "Pause", done: "Paused" },
  resume: { label: "Resume", done: "Resumed" },
  delete: { label: "Delete", done: "Deleted" },
};

const repositories = (count: number): string => plural(count, "repository", "repositories");

function report({ done, refused }: BulkResult, action: Action): void {
  if (done > 0) toast(`${WORDS[action].done} ${repositories(done)}.`);
  if (refused[0])
    toast(`Passed over ${repositories(refused.length)}. ${refused[0].message}`, { tone: "danger" });
}

export function BulkBar({
  ids,
  isAdmin,
  onDone,
}: {
  ids: string[];
  isAdmin: boolean;
  onDone: () => void;
}): ReactNode {
  const [isDeleting, setDeleting] = useState(false);
  const bulk = useAction((action: Action) => api.post<BulkResult>("/repositories/bulk", { ids, action }), {
    onError: toastError,
    onSuccess(result, action) {
      report(result, action);
      onDone();
    },
  });
  const actions: Action[] = isAdmin ? ["harvest", "full-harvest", "pause", "resume"] : ["pause", "resume"];

  return (
    <div
      role="group"
      aria-label="Selected repositories"
      className="bg-surface shadow-float sticky bottom-4 z-10 mx-auto flex w-fit flex-wrap items-center gap-2 rounded-xl border px-4 py-2.5"
    >
      <p role="status" className="mr-2 text-sm font-medium">
        {ids.length} selected
      </p>
      {actions.map((action) => (
        <Button key={action} size="sm" disabled={bulk.isPending} onClick={() => bulk.mutate(action)}>
          {WORDS[action].label}
        </Button>
      ))}
      <Button size="sm" disabled={bulk.isPending} onClick={() => setDeleting(true)}>
        {WORDS.delete.label}
      </Button>
      <Button size="sm" variant="ghost" onClick={onDone}>
        Clear
      </Button>
      <Confirm
        open={isDeleting}
        title={`Delete ${repositories(ids.length)}?`}
        confirmLabel="Delete"
        danger
        onConfirm={() => bulk.mutateAsync("delete")}
        onClose={() => setDeleting(false)}
      >
        <p>
          Their harvests stop, and they can be restored. Their published datasets stay public until an
          administrator keeps or withdraws them.
        </p>
      </Confirm>
    </div>
  );
}
