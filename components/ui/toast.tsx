"use client";

import { CircleAlert, CircleCheck, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useState } from "react";
import { ApiError } from "@/lib/client/api";
import { explain } from "@/lib/client/problems";
import type { Translate } from "@/lib/client/translate";
import { inWords } from "./in-words";

interface ToastOptions {
  tone?: "success" | "danger";
  action?: { label: string; onClick: () => void };
}

type Toast = ToastOptions & { id: number; message: string | Error };

const MOST_SHOWN = 3;
let lastId = 0;
let show: ((toast: Toast) => void) | undefined;

export function toast(message: string | Error, options: ToastOptions = {}): void {
  show?.({ id: ++lastId, message, ...options });
}

/** Fits a mutation's `onError`. */
export function toastError(error: Error): void {
  toast(error, { tone: "danger" });
}

function describeError(t: Translate, error: Error): string {
  const changes = (error instanceof ApiError && error.changes) || [];
  const now = changes.map(({ label, value }) =>
    t("common.stale.fieldNow", { label, value: inWords(t, value, 120) }),
  );
  return [explain(t, error), ...now].join("\n");
}

/** The shell draws it once. */
export function Toaster(): ReactNode {
  const t = useTranslations();
  const [toasts, setToasts] = useState<Toast[]>([]);
  const [isBeingRead, setBeingRead] = useState(false);

  useEffect(() => {
    show = (added) => setToasts((shown) => [...shown, added].slice(-MOST_SHOWN));
  }, []);

  const oldest = toasts[0];
  useEffect(() => {
    if (!oldest || isBeingRead) return;
    const needsTime = oldest.action || oldest.tone === "danger";
    const timer = setTimeout(() => setToasts((shown) => shown.slice(1)), needsTime ? 12_000 : 5000);
    return () => clearTimeout(timer);
  }, [oldest, isBeingRead]);

  function dismiss(id: number): void {
    setToasts((shown) => shown.filter((other) => other.id !== id));
    setBeingRead(false);
  }

  return (
    <div
      aria-live="polite"
      className="fixed right-4 bottom-4 z-50 flex max-w-[min(28rem,calc(100vw-2rem))] flex-col items-end gap-2"
      onPointerEnter={() => setBeingRead(true)}
      onPointerLeave={() => setBeingRead(false)}
      onFocus={() => setBeingRead(true)}
      onBlur={() => setBeingRead(false)}
    >
      {toasts.map(({ id, message, tone, action }) => (
        <div
          key={id}
          className="bg-surface shadow-float flex items-center gap-3 rounded-lg border py-2.5 pr-2 pl-3.5 text-sm"
        >
          {tone === "danger" ? (
            <CircleAlert className="text-danger size-4 shrink-0" />
          ) : (
            <CircleCheck className="text-success size-4 shrink-0" />
          )}
          <p className="wrap-anywhere whitespace-pre-line">
            {typeof message === "string" ? message : describeError(t, message)}
          </p>
          {action && (
            <button
              type="button"
              className="link shrink-0 font-semibold"
              onClick={() => {
                dismiss(id);
                action.onClick();
              }}
            >
              {action.label}
            </button>
          )}
          <button
            type="button"
            aria-label={t("common.dismiss")}
            className="text-muted p-1"
            onClick={() => dismiss(id)}
          >
            <X className="size-4" />
          </button>
        </div>
      ))}
    </div>
  );
}
