import clsx from "clsx";
import { useTranslations } from "next-intl";
import { Fragment, useEffect, useRef, useSyncExternalStore, type ReactNode } from "react";
import { Card } from "@/components/ui/card";
import type { Cursor } from "./use-cursor";

const WIDE = "(min-width: 64rem)";

function onWidthChange(notify: () => void): () => void {
  const media = window.matchMedia(WIDE);
  media.addEventListener("change", notify);
  return () => media.removeEventListener("change", notify);
}

interface SplitViewProps<Item> {
  label: string;
  items: Item[];
  cursor: Cursor<Item>;
  /** Items of one group are next to each other. */
  groupOf: (item: Item) => string;
  groupHeader: (first: Item) => ReactNode;
  checkbox?: (item: Item) => ReactNode;
  row: (item: Item) => ReactNode;
  panel: (item: Item) => ReactNode;
  header?: ReactNode;
  footer?: ReactNode;
}

/** A list with its current item's details beside it or, on a narrow screen, unfolded below its row. */
export function SplitView<Item extends { id: string }>(props: SplitViewProps<Item>): ReactNode {
  const t = useTranslations();
  const { label, items, cursor, groupOf, groupHeader, checkbox, row, panel, header, footer } = props;
  const { current, isPlaced, moveTo } = cursor;
  const isWide = useSyncExternalStore(
    onWidthChange,
    () => window.matchMedia(WIDE).matches,
    () => true,
  );

  const currentRow = useRef<HTMLButtonElement>(null);
  const placedId = isPlaced && current?.id;
  useEffect(() => {
    if (!placedId) return;
    currentRow.current?.focus({ preventScroll: true });
    currentRow.current?.scrollIntoView({ block: "nearest" });
  }, [placedId]);

  const details = current && (
    <section key={current.id} aria-label={t("common.details")} className="space-y-4 p-4 text-sm sm:p-5">
      {panel(current)}
    </section>
  );
  return (
    <div className="grid items-start gap-4 lg:grid-cols-2">
      <Card flush className="overflow-clip">
        {header}
        <ul aria-label={label} className="-mt-px">
          {items.map((item, index) => {
            const previous = items[index - 1];
            const isCurrent = item === current && (isWide || isPlaced);
            return (
              <Fragment key={item.id}>
                {(!previous || groupOf(previous) !== groupOf(item)) && (
                  <li className="bg-sunken flex flex-wrap items-baseline justify-between gap-x-4 gap-y-2 border-t px-4 py-2 text-sm">
                    {groupHeader(item)}
                  </li>
                )}
                <li className="border-t">
                  <div
                    className={clsx(
                      "outline-accent flex gap-3 border-l-[3px] pl-[13px] -outline-offset-2 has-[>button:focus-visible]:outline-2",
                      isCurrent ? "border-l-accent bg-accent-soft" : "hover:bg-page border-l-transparent",
                    )}
                  >
                    {checkbox && <div className="pt-2.5">{checkbox(item)}</div>}
                    <button
                      type="button"
                      ref={item === current ? currentRow : undefined}
                      aria-current={isCurrent || undefined}
                      className="min-w-0 grow scroll-my-24 py-2.5 pr-4 text-left text-sm outline-none"
                      onClick={() => moveTo(isCurrent && !isWide ? undefined : item)}
                    >
                      {row(item)}
                    </button>
                  </div>
                  {isCurrent && !isWide && details}
                </li>
              </Fragment>
            );
          })}
        </ul>
        {footer}
      </Card>
      {isWide && details && (
        <Card flush className="sticky top-4 max-h-[calc(100vh-2rem)] overflow-y-auto">
          {details}
        </Card>
      )}
    </div>
  );
}
