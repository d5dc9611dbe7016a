import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { TextAreaField } from "@/components/ui/field";
import type { Seen } from "@/lib/client/api";
import { useFormat } from "@/lib/client/format";
import { useSeen } from "@/lib/client/use-seen";
import type { Waiting } from "@/lib/model/dataset/review";
import type { Choice } from "./use-selection";
import { VERDICTS, type Verdict } from "./wording";

interface VerdictButtonsProps {
  waiting: Waiting;
  /** How many are ticked, when the buttons act on those. */
  ticked?: number;
  onVerdict: (verdict: Verdict) => void;
}

export function VerdictButtons({ waiting, ticked, onVerdict }: VerdictButtonsProps): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  return VERDICTS[waiting].map((verdict) => (
    <Button
      key={verdict.action}
      size={ticked ? "sm" : "md"}
      variant={verdict.action === "approve" ? "primary" : "secondary"}
      onClick={() => onVerdict(verdict)}
    >
      {t(`approvals.verdicts.${verdict.action}.label`)}
      {ticked && ` (${format.number(ticked)})`}
    </Button>
  ));
}

export interface Question {
  verdict: Verdict;
  choice: Choice;
  /** Of the open row, when that is what is being decided. */
  etag?: string;
}

interface VerdictDialogProps extends Question {
  onConfirm: (reason: string | undefined, seen: Seen | undefined) => Promise<void>;
  onClose: () => void;
}

export function VerdictDialog({
  verdict: { action },
  choice,
  etag,
  onConfirm,
  onClose,
}: VerdictDialogProps): ReactNode {
  const t = useTranslations();
  const seen = useSeen(etag ?? "");
  const isAll = !choice.ids && !choice.except?.length;
  const label = t(`approvals.verdicts.${action}.label`);
  return (
    <Confirm
      title={t(isAll ? "approvals.question.titleForAll" : "approvals.question.title", {
        verdict: label,
        count: choice.count,
      })}
      confirmLabel={label}
      danger={action === "reject" || action === "confirm-withdrawal"}
      onConfirm={(form) => onConfirm(form.get("reason")?.toString(), etag ? seen : undefined)}
      onClose={onClose}
    >
      <p>{t(`approvals.verdicts.${action}.effect`)}</p>
      {!choice.ids && <p>{t("approvals.question.laterArrivals")}</p>}
      {action === "reject" && (
        <TextAreaField
          required
          label={t("staff.reason")}
          name="reason"
          hint={t("approvals.question.reasonHint")}
          rows={3}
          maxLength={2000}
          onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) =>
            key === "Enter" && (ctrlKey || metaKey) && currentTarget.form?.requestSubmit()
          }
        />
      )}
    </Confirm>
  );
}
