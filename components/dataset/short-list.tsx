import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";

const AT_FIRST = 8;

/** Null when there are no items, so that a description list leaves the row out. */
export function listOf<Item>(items: readonly Item[] | undefined, draw: (item: Item) => ReactNode): ReactNode {
  return items?.length ? <ShortList items={items.map(draw)} /> : null;
}

function ShortList({ items }: { items: ReactNode[] }): ReactNode {
  const t = useTranslations();
  // Folding one or two away would save no room.
  if (items.length <= AT_FIRST + 2) return <Items items={items} />;
  return (
    <>
      <Items items={items.slice(0, AT_FIRST)} />
      <Disclosure summary={t("record.more", { count: items.length - AT_FIRST })} className="mt-1.5">
        <Items items={items.slice(AT_FIRST)} />
      </Disclosure>
    </>
  );
}

function Items({ items }: { items: ReactNode[] }): ReactNode {
  return (
    <ul className="space-y-1.5">
      {items.map((item, place) => (
        <li key={place}>{item}</li>
      ))}
    </ul>
  );
}
