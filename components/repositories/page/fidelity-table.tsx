import clsx from "clsx";
import { TriangleAlert } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Table, type TableColumn } from "@/components/ui/table";
import { useFormat } from "@/lib/client/format";
import { type Findings, goesNowhere, Output, type PropertyFidelity } from "@/lib/model/repository/fidelity";

export function FidelityTable({ properties }: { properties: PropertyFidelity[] }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const columns: TableColumn<PropertyFidelity>[] = [
    {
      header: t("repositories.fidelity.property"),
      wide: true,
      className: "max-md:col-span-3! md:w-full md:min-w-56",
      cell: (row) => (
        <span className="flex flex-wrap items-center gap-x-2 gap-y-1 md:pt-0.5">
          <span className="font-mono text-[0.8125rem] wrap-anywhere">{row.property}</span>
          {goesNowhere(row) && (
            <Badge tone="warning">
              <TriangleAlert /> {t("repositories.fidelity.nowhere")}
            </Badge>
          )}
        </span>
      ),
    },
    {
      header: t("repositories.fidelity.records"),
      numeric: true,
      cell: ({ exampleId, property, records }) => (
        <Link
          href={`/datasets/${exampleId}`}
          prefetch={false}
          className="link"
          title={t("repositories.fidelity.example", { count: records, property })}
        >
          {format.number(records)}
        </Link>
      ),
    },
    ...Output.options.map((output): TableColumn<PropertyFidelity> => ({
      header: t(`repositories.fidelity.outputs.${output}`),
      cell: (row) => !goesNowhere(row) && <Share {...row.outputs[output]} values={row.values} />,
    })),
  ];
  return (
    // It is long, so its header stays in view, and a phone gets three cells to a line.
    <div className="xl:[&_thead]:bg-surface max-md:[&_tr]:grid-cols-3 xl:[&_thead]:sticky xl:[&_thead]:top-0 xl:[&>div]:overflow-visible">
      <Table
        label={t("repositories.fidelity.title")}
        columns={columns}
        rows={properties}
        rowKey={({ property }) => property}
      />
    </div>
  );
}

function Share({ found, unclear, values }: Findings & { values: number }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  if (found === values) return <Badge tone="success">{t("repositories.fidelity.findings.all")}</Badge>;
  if (found === 0) {
    return (
      <span className={clsx("text-muted text-xs md:px-2", unclear > 0 && "italic")}>
        {t(`repositories.fidelity.findings.${unclear > 0 ? "unclear" : "none"}`)}
      </span>
    );
  }
  // Rounded down, so that a gap never shows as 100%.
  const share = Math.floor((100 * found) / values) / 100;
  return (
    <Badge tone="info">
      {share > 0
        ? t("repositories.fidelity.share", { share: format.percent(share), isLeast: String(unclear > 0) })
        : t("repositories.fidelity.few")}
    </Badge>
  );
}
