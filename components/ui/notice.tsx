import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONE_TEXT, TONE_TINT } from "./tone";

const ICONS = {
  neutral: Info,
  info: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

interface NoticeProps {
  tone?: keyof typeof ICONS;
  title?: ReactNode;
  actions?: ReactNode;
  /** Not announced by screen readers: for a standing fact, such as one in each row of a list. */
  quiet?: boolean;
  className?: string;
  children?: ReactNode;
}

export function Notice({
  tone = "info",
  title,
  actions,
  quiet,
  className,
  children,
}: NoticeProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div
      role={quiet ? undefined : tone === "danger" ? "alert" : "status"}
      className={clsx(
        "flex flex-wrap items-center gap-x-4 gap-y-3 rounded-lg px-4 py-3 text-sm",
        TONE_TINT[tone],
        className,
      )}
    >
      <div className="flex min-w-0 grow basis-64 gap-2.5">
        <Icon className={clsx("mt-0.5 size-4 shrink-0", TONE_TEXT[tone])} />
        <div className="min-w-0 grow space-y-1 wrap-anywhere">
          {title && <p className="font-semibold">{title}</p>}
          {children && <div>{children}</div>}
        </div>
      </div>
      {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
    </div>
  );
}
