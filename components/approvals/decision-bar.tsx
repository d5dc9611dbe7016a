import { CircleCheck, LoaderCircle, Undo2 } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Progress } from "@/components/ui/progress";
import type { Translate } from "@/lib/client/translate";
import type { DecisionView } from "@/lib/model/dataset/review";
import type { Decisions } from "./use-decisions";
import { describeUndoing } from "./wording";

function describe(
  t: Translate,
  { action, total, changed, restored, finished, undone }: DecisionView,
): string {
  if (undone && !finished) return t("approvals.decision.undoing");
  if (undone) return describeUndoing(t, { changed, restored });
  if (!finished) return t(`approvals.verdicts.${action}.doing`, { count: total });
  const done = t(`approvals.verdicts.${action}.done`, { count: changed });
  if (total <= changed) return done;
  return `${done} ${t("approvals.decision.passedOver", { count: total - changed })}`;
}

/** Says how the last decision went, and offers to take it back. */
export function DecisionBar({ decisions: { latest, undo } }: { decisions: Decisions }): ReactNode {
  const t = useTranslations();
  const progress = latest && (latest.undone ? latest.total - latest.done : latest.done);
  return (
    <div
      role="status"
      aria-label={t("approvals.decision.lastDecision")}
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
            <p>{describe(t, latest)}</p>
            {!latest.finished && (
              <div aria-live="off" className="flex items-center gap-3">
                <Progress
                  label={t("approvals.decision.datasetsDone")}
                  className="grow"
                  value={progress ?? 0}
                  max={latest.total}
                />
                <span className="text-muted text-xs tabular-nums">
                  {t("approvals.decision.doneCount", { count: progress ?? 0 })}
                </span>
              </div>
            )}
          </div>
          {undo && (
            <Button size="sm" onClick={undo}>
              <Undo2 />{" "}
              {latest.undone || latest.changed === 0 ? t("approvals.decision.undoEarlier") : t("staff.undo")}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
