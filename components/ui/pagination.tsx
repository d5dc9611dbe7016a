import clsx from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { formatNumber } from "@/lib/client/format";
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
  const {
    total,
    limit,
    offset,
    href,
    onChange,
    label = "Pages",
    className = "border-t px-4 py-3 sm:px-5",
  } = props;
  if (offset === 0 && total <= limit) return null;

  const step = (to: number, possible: boolean, content: ReactNode): ReactNode =>
    href && possible ? (
      <LinkButton size="sm" href={href(to)} prefetch={false}>
        {content}
      </LinkButton>
    ) : (
      <Button size="sm" disabled={!possible} onClick={onChange && (() => onChange(to))}>
        {content}
      </Button>
    );
  const lastPage = Math.floor((total - 1) / limit) * limit;

  return (
    <nav aria-label={label} className={clsx("flex items-center gap-2", className)}>
      <p className="text-muted grow text-sm tabular-nums">
        {offset < total
          ? `${formatNumber(offset + 1)}–${formatNumber(Math.min(offset + limit, total))} of ${formatNumber(total)}`
          : "Past the last page"}
      </p>
      {step(
        Math.max(0, Math.min(offset - limit, lastPage)),
        offset > 0,
        <>
          <ChevronLeft /> Previous
        </>,
      )}
      {step(
        offset + limit,
        offset + limit < total,
        <>
          Next <ChevronRight />
        </>,
      )}
    </nav>
  );
}
