"use client";

import { useTranslations } from "next-intl";
import type { KeyboardEvent, ReactNode } from "react";
import { ApiError, fieldError } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { useIsInteractive } from "@/lib/client/use-is-interactive";
import { Button } from "./button";
import { Refusal } from "./refusal";

export type ErrorOf = (field: string) => string | undefined;

interface FormProps {
  submitLabel: string;
  /** Gets each named field's text, and the whole form for lists and resetting. */
  onSubmit: (values: Record<string, string>, form: HTMLFormElement) => Promise<unknown>;
  onCancel?: () => void;
  danger?: boolean;
  /** For a page that holds nothing else: a full-width button, busy until the next page arrives. */
  standalone?: boolean;
  children: ReactNode | ((errorOf: ErrorOf) => ReactNode);
}

/** Enter in a box that only narrows a list must not send the form around it. */
function keepEnterInFilters(event: KeyboardEvent): void {
  const { key, target } = event;
  if (key === "Enter" && target instanceof HTMLInputElement && target.type === "search")
    event.preventDefault();
}

/** Keeps what was typed, and shows a refusal beside its field or else above the button. */
export function Form({
  submitLabel,
  onSubmit,
  onCancel,
  danger,
  standalone,
  children,
}: FormProps): ReactNode {
  const t = useTranslations();
  const isInteractive = useIsInteractive();
  const submit = useAction((form: HTMLFormElement) =>
    onSubmit(Object.fromEntries(new FormData(form)) as Record<string, string>, form),
  );
  const { error, variables: form } = submit;
  const isBesideField =
    typeof children === "function" &&
    error instanceof ApiError &&
    error.fields.some(({ field }) => form?.elements.namedItem(field));

  return (
    // Until its script has loaded the form cannot be sent, and it never puts a password in a URL.
    <form
      method="post"
      className="space-y-4"
      onKeyDown={keepEnterInFilters}
      onSubmit={(event) => {
        event.preventDefault();
        // A dialog's form may be drawn inside a page's.
        event.stopPropagation();
        submit.mutate(event.currentTarget);
      }}
    >
      {typeof children === "function" ? children((field) => fieldError(error, field)) : children}
      {error && !isBesideField && <Refusal error={error} />}
      <div className={onCancel ? "flex flex-wrap justify-end gap-2 pt-1" : "pt-1"}>
        {/* A request that has gone cannot be called back. */}
        {onCancel && (
          <Button disabled={submit.isPending} onClick={onCancel}>
            {t("common.cancel")}
          </Button>
        )}
        <Button
          type="submit"
          variant={danger ? "danger" : "primary"}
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
