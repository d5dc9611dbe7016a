"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { Button } from "./button";

export interface DialogProps {
  /** Defaults to true, for a dialog that is drawn only while it is needed. */
  open?: boolean;
  onClose: () => void;
  title: ReactNode;
  wide?: boolean;
  children?: ReactNode;
}

/** The browser's own modal: it holds the focus, closes on Escape and gives the focus back. */
export function Dialog({ open = true, ...rest }: DialogProps): ReactNode {
  return open && <OpenDialog {...rest} />;
}

function OpenDialog({ onClose, title, wide, children }: DialogProps): ReactNode {
  const t = useTranslations();
  const dialog = useRef<HTMLDialogElement>(null);
  const openedFrom = useRef<Element>(null);
  const titleId = useId();

  useEffect(() => {
    const opener = (openedFrom.current ??= document.activeElement);
    dialog.current?.showModal();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);

  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={(event) => event.target === event.currentTarget && onClose()}
      className={clsx(
        "bg-surface text-ink shadow-float backdrop:bg-scrim/60 m-auto w-[calc(100%-2rem)] rounded-xl border p-5 text-left text-sm whitespace-normal sm:p-6",
        wide ? "max-w-4xl" : "max-w-lg",
      )}
    >
      <h2 id={titleId} className="mb-3 pr-8 text-lg font-semibold wrap-anywhere">
        {title}
      </h2>
      {children}
      <Button
        variant="ghost"
        size="icon"
        aria-label={t("common.close")}
        className="absolute top-3 right-3"
        onClick={onClose}
      >
        <X />
      </Button>
    </dialog>
  );
}
