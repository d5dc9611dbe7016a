import clsx from "clsx";
import type { ReactNode } from "react";

interface CardProps {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding, for a table or list that runs edge to edge. */
  flush?: boolean;
  className?: string;
  children: ReactNode;
}

export function Card({ title, description, actions, flush, className, children }: CardProps): ReactNode {
  return (
    <section className={clsx("bg-surface shadow-card min-w-0 rounded-xl border", className)}>
      {title && (
        <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b px-4 py-3 sm:px-5">
          <div className="min-w-0">
            <h2 className="font-semibold wrap-anywhere">{title}</h2>
            {description && <p className="text-muted mt-0.5 text-sm">{description}</p>}
          </div>
          {actions && <div className="flex max-w-full flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      <div className={clsx(!flush && "p-4 sm:p-5")}>{children}</div>
    </section>
  );
}
