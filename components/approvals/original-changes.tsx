import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Difference } from "@/components/ui/field-diff";
import type { StaffDatasetDetail } from "@/lib/model/dataset/review";

/** Paths can be long, so each stands above its values. */
export function OriginalChanges({ items, total }: StaffDatasetDetail["originalChanges"]): ReactNode {
  const t = useTranslations();
  return (
    <>
      <dl className="space-y-2.5 text-sm">
        {items.map((change, place) => (
          <div key={place} className="wrap-anywhere">
            <dt className="text-muted font-mono text-xs">{change.path}</dt>
            <dd>
              <Difference change={change} />
            </dd>
          </div>
        ))}
      </dl>
      {total > items.length && (
        <p className="text-muted mt-2 text-sm">
          {t("approvals.panel.moreChanges", { count: total - items.length })}
        </p>
      )}
    </>
  );
}
