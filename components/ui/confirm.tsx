"use client";

import type { ReactNode } from "react";
import { useAction } from "@/lib/client/use-action";
import { Button } from "./button";
import { Dialog, type DialogProps } from "./dialog";
import { Notice } from "./notice";

interface ConfirmProps extends DialogProps {
  confirmLabel: string;
  danger?: boolean;
  /** Gets the values of any named fields among the children. The dialog closes when it resolves. */
  onConfirm: (form: FormData) => unknown;
}

/** Asks before an action, shows its refusal in place, and afterwards refreshes the page's queries. */
export function Confirm({ open, onClose, title, wide, ...rest }: ConfirmProps): ReactNode {
  return (
    <Dialog {...{ open, onClose, title, wide }}>
      <ConfirmForm onClose={onClose} {...rest} />
    </Dialog>
  );
}

function ConfirmForm({
  confirmLabel,
  danger,
  onConfirm,
  onClose,
  children,
}: Omit<ConfirmProps, "title">): ReactNode {
  const action = useAction(async (form: FormData) => onConfirm(form), { onSuccess: () => onClose() });
  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        action.mutate(new FormData(event.currentTarget));
      }}
    >
      <div className="space-y-4">{children}</div>
      {action.error && <Notice tone="danger">{action.error.message}</Notice>}
      <div className="flex flex-wrap justify-end gap-2 pt-1">
        <Button onClick={onClose}>Cancel</Button>
        <Button type="submit" variant={danger ? "danger" : "primary"} busy={action.isPending}>
          {confirmLabel}
        </Button>
      </div>
    </form>
  );
}
