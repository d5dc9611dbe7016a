"use client";

import type { ReactNode } from "react";
import { Dialog, type DialogProps } from "./dialog";
import { Form } from "./form";

interface ConfirmProps extends DialogProps {
  confirmLabel: string;
  danger?: boolean;
  /** Gets the values of any named fields among the children. The dialog closes when it resolves. */
  onConfirm: (form: FormData) => unknown;
}

/** Asks before an action, shows its refusal in place, and afterwards refreshes the page's queries. */
export function Confirm({ confirmLabel, danger, onConfirm, children, ...dialog }: ConfirmProps): ReactNode {
  async function confirm(_values: object, form: HTMLFormElement): Promise<void> {
    await onConfirm(new FormData(form));
    dialog.onClose();
  }
  return (
    <Dialog {...dialog}>
      <Form submitLabel={confirmLabel} danger={danger} onSubmit={confirm} onCancel={dialog.onClose}>
        {children}
      </Form>
    </Dialog>
  );
}
