import { CircleCheck, LoaderCircle, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Progress } from "@/components/ui/progress";
import { formatNumber } from "@/lib/client/format";
import type { DecisionView } from "@/lib/model/review";
import type { Decisions } from "./use-decisions";
import { datasets, OUTCOMES } from "./wording";

function describe({ action, total, changed, finished, undone }: DecisionView): string {
  const { doing, done } = OUTCOMES[action];
  if (undone) return finished ? "The decision was undone." : "Undoing the decision.";
  if (!finished) return `${doing} ${datasets(total)}. This carries on if you leave the page.`;
  const passedOver = total - changed;
  const rest =
    passedOver > 0 ? ` Passed over ${datasets(passedOver)} that changed after the list was loaded.` : "";
  return `${done} ${datasets(changed)}.${rest}`;
}

/** Says how the last decision went, and offers to take it back. */
export function DecisionBar({ decisions: { latest, undo } }: { decisions: Decisions }): ReactNode {
  const progress = latest && (latest.undone ? latest.total - latest.done : latest.done);
  return (
    <div
      role="status"
      aria-label="Last decision"
      className="pointer-events-none sticky bottom-4 z-20 flex justify-center"
    >
      {latest && (
        <div className="bg-surface shadow-float pointer-events-auto flex max-w-2xl items-center gap-3 rounded-xl border px-4 py-2.5 text-sm">
          {latest.finished ? (
            <CircleCheck className="text-success size-4 shrink-0" />
          ) : (
            <LoaderCircle className="size-4 shrink-0 animate-spin" />
          )}
          <div className="space-y-1.5">
            <p>{describe(latest)}</p>
            {!latest.finished && (
              <div aria-live="off" className="flex items-center gap-3">
                <Progress label="Datasets done" className="grow" value={progress ?? 0} max={latest.total} />
                <span className="text-muted text-xs tabular-nums">{formatNumber(progress ?? 0)} done</span>
              </div>
            )}
          </div>
          {undo && (
            <Button size="sm" onClick={undo}>
              <Undo2 /> {latest.undone || latest.changed === 0 ? "Undo the one before" : "Undo"}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
