import clsx from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button, LinkButton } from "./button";

interface PaginationProps {
  total: number;
  limit: number;
  offset: number;
  /** Give `href` in a server component, or `onChange` in a client one. */
  href?: (offset: number) => string;
  onChange?: (offset: number) => void;
  /** Tells several on one page apart. */
  label?: string;
  className?: string;
}

/** Draws nothing when everything fits on one page. Its default look closes a `<Card flush>`. */
export function Pagination(props: PaginationProps): ReactNode {
  const t = useTranslations();
  const {
    total,
    limit,
    offset,
    href,
    onChange,
    label = t("common.pagination.label"),
    className = "border-t px-4 py-3 sm:px-5",
  } = props;
  if (offset === 0 && total <= limit) return null;

  const step = (to: number, possible: boolean, content: ReactNode): ReactNode =>
    href && possible ? (
      <LinkButton size="sm" href={href(to)} prefetch={false}>
        {content}
      </LinkButton>
    ) : (
      <Button repeats size="sm" disabled={!possible} onClick={onChange && (() => onChange(to))}>
        {content}
      </Button>
    );
  const lastPage = Math.floor((total - 1) / limit) * limit;

  return (
    <nav aria-label={label} className={clsx("flex items-center gap-2", className)}>
      <p className="text-muted grow text-sm tabular-nums">
        {offset < total
          ? t("common.pagination.range", { first: offset + 1, last: Math.min(offset + limit, total), total })
          : t("common.pagination.pastTheEnd")}
      </p>
      {step(
        Math.max(0, Math.min(offset - limit, lastPage)),
        offset > 0,
        <>
          <ChevronLeft /> {t("common.previous")}
        </>,
      )}
      {step(
        offset + limit,
        offset + limit < total,
        <>
          {t("common.next")} <ChevronRight />
        </>,
      )}
    </nav>
  );
}
