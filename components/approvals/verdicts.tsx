import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { TextAreaField } from "@/components/ui/field";
import type { Waiting } from "@/lib/model/review";
import type { Choice } from "./use-selection";
import { datasets, OUTCOMES, VERDICTS, type Verdict } from "./wording";

interface VerdictButtonsProps {
  waiting: Waiting;
  size?: "sm";
  onVerdict: (verdict: Verdict) => void;
}

export function VerdictButtons({ waiting, size, onVerdict }: VerdictButtonsProps): ReactNode {
  return VERDICTS[waiting].map((verdict) => (
    <Button
      key={verdict.action}
      size={size}
      variant={verdict.action === "approve" ? "primary" : "secondary"}
      // The next dataset takes this one's place at once, and must not get the second half of a double click.
      onClick={({ detail }) => detail < 2 && onVerdict(verdict)}
    >
      {verdict.label}
    </Button>
  ));
}

interface VerdictDialogProps {
  verdict: Verdict;
  choice: Choice;
  onConfirm: (reason: string | undefined) => Promise<void>;
  onClose: () => void;
}

export function VerdictDialog({
  verdict: { action, label },
  choice,
  onConfirm,
  onClose,
}: VerdictDialogProps): ReactNode {
  const which = choice.ids ? datasets(choice.count) : `all ${datasets(choice.count)} that match`;
  return (
    <Confirm
      title={`${label}: ${which}`}
      confirmLabel={label}
      danger={action === "reject" || action === "confirm-withdrawal"}
      onConfirm={(form) => onConfirm(form.get("reason")?.toString())}
      onClose={onClose}
    >
      <p>{OUTCOMES[action].effect}</p>
      {!choice.ids && (
        <p>Anything that arrived after you loaded the list keeps waiting. You can undo this.</p>
      )}
      {action === "reject" && (
        <TextAreaField
          required
          label="Reason"
          name="reason"
          hint="The publisher sees this. Ctrl+Enter sends it."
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
