import { ChevronLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";

interface PageHeaderProps {
  title: ReactNode;
  description?: ReactNode;
  /** Shown beside the title, such as a status. */
  badge?: ReactNode;
  actions?: ReactNode;
  back?: { href: string; label: string };
}

export function PageHeader({ title, description, badge, actions, back }: PageHeaderProps): ReactNode {
  return (
    <div className="mb-6">
      {back && (
        <Link
          href={back.href}
          className="text-muted hover:text-ink mb-2 -ml-1 inline-flex items-center text-sm wrap-anywhere"
        >
          <ChevronLeft className="size-4 shrink-0" />
          {back.label}
        </Link>
      )}
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div className="min-w-0 grow basis-80">
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
            <h1 className="text-2xl font-semibold tracking-tight wrap-anywhere sm:text-[1.75rem]">{title}</h1>
            {badge}
          </div>
          {description && <div className="text-muted mt-1 max-w-3xl wrap-anywhere">{description}</div>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
    </div>
  );
}
