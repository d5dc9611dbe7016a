import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlert, Inbox, type LucideIcon } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { explain } from "@/lib/client/problems";
import { Button } from "./button";

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  /** The next thing to do. */
  action?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon = Inbox, title, action, children }: EmptyStateProps): ReactNode {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center px-4 py-12 text-center">
      <span className="bg-sunken text-muted mb-3 rounded-full p-3">
        <Icon className="size-6" />
      </span>
      <p className="font-semibold">{title}</p>
      {children && <div className="text-muted mt-1 text-sm wrap-anywhere">{children}</div>}
      {action && <div className="mt-4 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

export function LoadingState({ label, rows = 4 }: { label?: string; rows?: number }): ReactNode {
  const t = useTranslations();
  return (
    <div role="status" className="animate-pulse space-y-3 p-5">
      <span className="sr-only">{label ?? t("common.loading")}</span>
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} className="bg-line h-5 rounded even:w-4/5 last:w-1/2" />
      ))}
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: Error; onRetry?: () => void }): ReactNode {
  const t = useTranslations();
  return (
    <div role="alert">
      <EmptyState
        icon={CircleAlert}
        title={t("common.notLoaded")}
        action={onRetry && <Button onClick={onRetry}>{t("common.tryAgain")}</Button>}
      >
        {explain(t, error)}
      </EmptyState>
    </div>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** Draws a query's data, or else its loading or error state. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? (
    <ErrorState error={query.error} onRetry={() => void query.refetch()} />
  ) : (
    <LoadingState />
  );
}
