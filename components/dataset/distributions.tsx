import { ArrowUpRight, Download, Table2 } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { buttonClass, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Status } from "@/components/ui/status";
import { useFormat } from "@/lib/client/format";
import type { Distribution } from "@/lib/model/dataset/dataset";
import { formatLabel } from "@/lib/model/dataset/labels";
import type { TableState, TableSummary } from "@/lib/model/table/table";
import { ExternalLink } from "./external-link";
import { FileFacts } from "./file-facts";
import { FileTerms } from "./file-terms";
import { RichText } from "./rich-text";

export interface ShownDistribution extends Distribution {
  html: string | undefined;
  table: TableSummary | undefined;
  /** Where its rows are shown, once there are any. */
  exploreUrl: string | undefined;
}

interface DistributionsProps {
  shown: ShownDistribution[];
  total: number;
  showAllUrl: string;
}

const isImportState = (state: TableState): state is "waiting" | "running" | "failed" =>
  state === "waiting" || state === "running" || state === "failed";

export function Distributions({ shown, total, showAllUrl }: DistributionsProps): ReactNode {
  const t = useTranslations();
  return (
    <Card flush title={t("dataset.files.title")}>
      {total === 0 ? (
        <p className="text-muted px-4 py-5 text-sm sm:px-5">{t("dataset.files.empty")}</p>
      ) : (
        <ul className="divide-y">
          {shown.map((distribution, position) => (
            <Row key={position} distribution={distribution} />
          ))}
        </ul>
      )}
      {shown.length < total && (
        <p className="border-t px-4 py-3 text-sm sm:px-5">
          <Link href={showAllUrl} prefetch={false} scroll={false} className="link">
            {t("dataset.files.showAll", { count: total })}
          </Link>
        </p>
      )}
    </Card>
  );
}

function Row({ distribution }: { distribution: ShownDistribution }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const { downloadUrl, accessUrl, byteSize, modified, describedBy, html, table, exploreUrl } = distribution;
  const kind = formatLabel(distribution);
  const title = distribution.title ?? nameFrom(downloadUrl ?? accessUrl) ?? t("dataset.files.untitledFile");
  const importState =
    table && !exploreUrl && isImportState(table.state) && t(`dataset.files.importStates.${table.state}`);
  const facts = [
    kind && kind.length > 7 && kind,
    table?.current &&
      t("dataset.files.rows", { count: table.current.rows, isOutdated: String(table.outdated) }),
    byteSize && format.bytes(byteSize),
    modified
      ? t("common.updatedOn", { date: format.period(modified) })
      : distribution.issued && t("record.file.issuedOn", { date: format.period(distribution.issued) }),
  ].filter(Boolean);

  return (
    <li className="flex flex-wrap items-start gap-x-4 gap-y-3 px-4 py-4 sm:px-5">
      <span className="bg-accent-soft text-accent grid h-10 w-16 shrink-0 place-items-center rounded-lg text-[0.6875rem] font-bold">
        {kind && kind.length <= 7
          ? kind
          : downloadUrl
            ? t("dataset.files.fileBadge")
            : t("dataset.files.linkBadge")}
      </span>
      <div className="min-w-0 flex-1 basis-48 space-y-0.5 self-center">
        <h3 className="font-medium wrap-anywhere">{title}</h3>
        {facts.length > 0 && <p className="text-muted text-[0.8125rem]">{facts.join(" · ")}</p>}
        {html && <RichText html={html} className="text-muted text-sm" />}
        <FileTerms file={distribution} />
        <FileFacts file={distribution} />
        {describedBy && (
          <p className="text-[0.8125rem]">
            <ExternalLink href={describedBy}>{t("common.dataDictionary")}</ExternalLink>
          </p>
        )}
      </div>
      <div className="flex flex-wrap items-center gap-2 max-sm:w-full sm:min-h-10">
        {importState && <Status status={table.state} label={importState} />}
        {exploreUrl && (
          <LinkButton size="sm" href={exploreUrl} prefetch={false}>
            <Table2 />{" "}
            {t.rich("dataset.files.explore", {
              hidden: (words) => <span className="sr-only">{words}</span>,
              title,
            })}
          </LinkButton>
        )}
        {accessUrl && accessUrl !== downloadUrl && (
          <ExternalLink href={accessUrl} className={buttonClass({ size: "sm" })}>
            <ArrowUpRight />{" "}
            {t.rich("dataset.files.open", {
              hidden: (words) => <span className="sr-only">{words}</span>,
              title,
            })}
          </ExternalLink>
        )}
        {downloadUrl && (
          <ExternalLink href={downloadUrl} className={buttonClass({ size: "sm", variant: "primary" })}>
            <Download />{" "}
            {t.rich("dataset.files.download", {
              hidden: (words) => <span className="sr-only">{words}</span>,
              title,
            })}
          </ExternalLink>
        )}
      </div>
    </li>
  );
}

/** The last part of an address's path, or its host. */
function nameFrom(url: string | undefined): string | undefined {
  return url
    ?.replace(/[?#].*/s, "")
    .split("/")
    .findLast(Boolean);
}
