"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ApiError, fieldError } from "@/lib/client/api";
import { useIsInteractive } from "@/lib/client/use-is-interactive";
import { Button } from "./button";
import { Notice } from "./notice";

export type ErrorOf = (field: string) => string | undefined;

interface FormProps {
  submitLabel: string;
  /** Gets each named field's text, and the whole form for lists and resetting. */
  onSubmit: (values: Record<string, string>, form: HTMLFormElement) => Promise<unknown>;
  onCancel?: () => void;
  /** For a page that holds nothing else: a full-width button, busy until the next page arrives. */
  standalone?: boolean;
  children: (errorOf: ErrorOf) => ReactNode;
}

/** Keeps what was typed, and shows a refusal beside its field or else above the button. */
export function Form({ submitLabel, onSubmit, onCancel, standalone, children }: FormProps): ReactNode {
  const isInteractive = useIsInteractive();
  const submit = useMutation({
    mutationFn: (form: HTMLFormElement) =>
      onSubmit(Object.fromEntries(new FormData(form)) as Record<string, string>, form),
  });
  const { error, variables: form } = submit;
  const isBesideField =
    error instanceof ApiError && error.fields.some(({ field }) => form?.elements.namedItem(field));

  return (
    // Until its script has loaded the form cannot be sent, and it never puts a password in a URL.
    <form
      method="post"
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        submit.mutate(event.currentTarget);
      }}
    >
      {children((field) => fieldError(error, field))}
      {error && !isBesideField && <Notice tone="danger">{error.message}</Notice>}
      <div className={onCancel ? "flex justify-end gap-2 pt-1" : "pt-1"}>
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
        <Button
          type="submit"
          variant="primary"
          className={standalone ? "w-full" : undefined}
          disabled={!isInteractive}
          busy={submit.isPending || (standalone && submit.isSuccess)}
        >
          {submitLabel}
        </Button>
      </div>
    </form>
  );
}

export function checkedValues(form: HTMLFormElement, name: string): string[] {
  return new FormData(form).getAll(name).map(String);
}
