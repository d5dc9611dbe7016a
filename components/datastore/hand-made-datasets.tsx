import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Status } from "@/components/ui/status";
import { api } from "@/lib/client/api";
import type { UnpublishedDataset } from "@/lib/model/dataset/hand-made";
import type { List } from "@/lib/model/paging";

/** These have no table yet, and no repository page, so this is where their publisher finds them. */
export function HandMadeDatasets(): ReactNode {
  const t = useTranslations();
  const { data } = useQuery({
    queryKey: ["submissions"],
    queryFn: () => api.get<List<UnpublishedDataset>>("/submissions", { limit: 10 }),
  });
  if (!data?.total) return null;
  const more = data.total - data.items.length;

  return (
    <Card title={t("datastore.handMade.title")} description={t("datastore.handMade.description")} flush>
      <ul className="divide-y text-sm">
        {data.items.map(({ id, title, status, reason }) => (
          <li key={id} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2.5 sm:px-5">
            <Link href={`/datasets/new?edit=${id}`} prefetch={false} className="title-link wrap-anywhere">
              {title}
            </Link>
            <Status status={status} />
            {reason && <span className="text-muted">{reason}</span>}
          </li>
        ))}
        {more > 0 && (
          <li className="text-muted px-4 py-2.5 sm:px-5">{t("staff.andMore", { count: more })}</li>
        )}
      </ul>
    </Card>
  );
}
