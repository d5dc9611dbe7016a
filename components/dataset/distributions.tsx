import { ArrowUpRight, Download, Table2 } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { buttonClass, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Status } from "@/components/ui/status";
import { formatBytes, plural } from "@/lib/client/format";
import { formatPeriod } from "@/lib/client/format-period";
import type { Distribution } from "@/lib/model/dataset";
import { formatLabel } from "@/lib/model/dataset-labels";
import type { TableState, TableSummary } from "@/lib/model/table";
import { ExternalLink } from "./external-link";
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

const IMPORT_STATES: Partial<Record<TableState, string>> = {
  waiting: "Waiting to be imported",
  running: "Importing",
  failed: "Import failed",
};

export function Distributions({ shown, total, showAllUrl }: DistributionsProps): ReactNode {
  return (
    <Card flush title="Files and services">
      {total === 0 ? (
        <p className="text-muted px-4 py-5 text-sm sm:px-5">
          The source lists no files or services for this dataset.
        </p>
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
            Show all {plural(total, "file")}
          </Link>
        </p>
      )}
    </Card>
  );
}

function Row({ distribution }: { distribution: ShownDistribution }): ReactNode {
  const { downloadUrl, accessUrl, byteSize, modified, describedBy, html, table, exploreUrl } = distribution;
  const format = formatLabel(distribution);
  const title = distribution.title ?? nameFrom(downloadUrl ?? accessUrl) ?? "Untitled file";
  const importState = table && !exploreUrl && IMPORT_STATES[table.state];
  const facts = [
    format && format.length > 7 && format,
    table?.current && plural(table.current.rows, "row"),
    byteSize && formatBytes(byteSize),
    modified && `Updated ${formatPeriod(modified)}`,
  ].filter(Boolean);

  return (
    <li className="flex flex-wrap items-start gap-x-4 gap-y-3 px-4 py-4 sm:px-5">
      <span className="bg-accent-soft text-accent grid h-10 w-16 shrink-0 place-items-center rounded-lg text-[0.6875rem] font-bold">
        {format && format.length <= 7 ? format : downloadUrl ? "FILE" : "LINK"}
      </span>
      <div className="min-w-0 flex-1 basis-48 space-y-0.5 self-center">
        <h3 className="font-medium wrap-anywhere">{title}</h3>
        {facts.length > 0 && <p className="text-muted text-[0.8125rem]">{facts.join(" · ")}</p>}
        {html && <RichText html={html} className="text-muted text-sm" />}
        {describedBy && (
          <p className="text-[0.8125rem]">
            <ExternalLink href={describedBy}>Data dictionary</ExternalLink>
          </p>
        )}
      </div>
      <div className="flex flex-wrap items-center gap-2 max-sm:w-full sm:min-h-10">
        {importState && <Status status={table.state} label={importState} />}
        {exploreUrl && (
          <LinkButton size="sm" href={exploreUrl} prefetch={false}>
            <Table2 /> Explore<span className="sr-only"> {title}</span>
          </LinkButton>
        )}
        {accessUrl && accessUrl !== downloadUrl && (
          <ExternalLink href={accessUrl} className={buttonClass({ size: "sm" })}>
            <ArrowUpRight /> Open<span className="sr-only"> {title}</span>
          </ExternalLink>
        )}
        {downloadUrl && (
          <ExternalLink href={downloadUrl} className={buttonClass({ size: "sm", variant: "primary" })}>
            <Download /> Download<span className="sr-only"> {title}</span>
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
