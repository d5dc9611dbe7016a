import Link from "next/link";
import { useMessages, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { searchUrl } from "@/components/search/search-url";
import { Card } from "@/components/ui/card";
import type { DatasetKind } from "@/lib/model/dataset/dataset";
import type { Neighbour, Neighbours } from "@/lib/model/dataset/neighbours";
import { headingFor } from "./code-words";
import { ExternalLink } from "./external-link";
import { addressOf } from "./named-link";
import { listOf } from "./short-list";

export function Related({ kind, named, naming }: Neighbours & { kind: DatasetKind }): ReactNode {
  const t = useTranslations();
  const messages = useMessages();
  if (named.length + naming.length === 0) return null;

  function headingOf(type: string, count: number): string {
    if (type === "servesDataset") return t("record.related.services", { count });
    if (type === "inSeries")
      return kind === "series"
        ? t("record.related.members", { count })
        : t("record.related.parts", { count });
    return t("record.related.others", { relation: headingFor(type, messages.record.relations), count });
  }

  return (
    <Card title={t("record.related.title")}>
      <div className="space-y-4 text-sm wrap-anywhere">
        {named.map(({ type, items }) => (
          <Group key={type} heading={headingFor(type, messages.record.relations)} items={items} />
        ))}
        {naming.map(({ type, items, total, filters }) => (
          <Group key={type} heading={headingOf(type, total)} items={items}>
            {total > items.length && (
              <Link href={searchUrl(filters)} prefetch={false} className="link mt-2 inline-block font-medium">
                {t("record.related.all", { count: total })}
              </Link>
            )}
          </Group>
        ))}
      </div>
    </Card>
  );
}

function Group({
  heading,
  items,
  children,
}: {
  heading: string;
  items: Neighbour[];
  children?: ReactNode;
}): ReactNode {
  return (
    <div>
      <h3 className="text-muted mb-1">{heading}</h3>
      {listOf(items, (item) => (
        <NeighbourLink {...item} />
      ))}
      {children}
    </div>
  );
}

function NeighbourLink({ id, target, title = target }: Neighbour): ReactNode {
  const t = useTranslations();
  const name = <bdi>{title}</bdi>;
  if (id)
    return (
      <Link href={`/datasets/${id}`} prefetch={false} className="link">
        {name}
      </Link>
    );
  const address = addressOf(target);
  if (address) return <ExternalLink href={address}>{name}</ExternalLink>;
  return (
    <>
      {name} <span className="text-muted">{t("record.related.notHere")}</span>
    </>
  );
}
