import type { ReactNode } from "react";
import { ExternalLink } from "@/components/dataset/external-link";
import { Badge } from "@/components/ui/badge";
import { DescriptionList } from "@/components/ui/description-list";
import { plural } from "@/lib/client/format";
import { formatPeriod, formatRange } from "@/lib/client/format-period";
import { truncate } from "@/lib/model/clean-text";
import type { Agent, Distribution } from "@/lib/model/dataset";
import { formatLabel, licenseLabel } from "@/lib/model/dataset-labels";
import type { StaffDatasetDetail } from "@/lib/model/review";

const MOST_FILES = 8;

const nameOf = ({ name, email, url }: Agent = {}): string => [name, email ?? url].filter(Boolean).join(", ");

/** A record as its source wrote it. Markup is shown as text, so that a reviewer sees where its links lead. */
export function RecordFacts({
  document,
  remoteId,
}: Pick<StaffDatasetDetail, "document" | "remoteId">): ReactNode {
  const { description, modified, temporal, landingPage, distributions } = document;
  return (
    <div className="space-y-4">
      {description && (
        <p dir="auto" className="whitespace-pre-line wrap-anywhere">
          {truncate(description, 1500)}
        </p>
      )}
      <DescriptionList
        items={[
          ["Publisher", nameOf(document.publisher)],
          ["Contact", document.contacts.map(nameOf).join("; ")],
          ["Licence", licenseLabel(document)],
          ["Rights", document.rights],
          ["Keywords", document.keywords.join(", ")],
          ["Place", document.spatial?.place],
          ["Period", formatRange(temporal?.start, temporal?.end)],
          ["Modified", modified && formatPeriod(modified)],
          ["Website", landingPage && <ExternalLink href={landingPage} />],
          ["Remote id", remoteId],
          ["Files", distributions.length > 0 && <Files distributions={distributions} />],
        ]}
      />
    </div>
  );
}

function Files({ distributions }: { distributions: Distribution[] }): ReactNode {
  return (
    <ul className="space-y-1.5">
      {distributions.slice(0, MOST_FILES).map((file, place) => {
        const url = file.downloadUrl ?? file.accessUrl;
        const format = formatLabel(file);
        return (
          <li key={place}>
            <ExternalLink href={url}>{file.title ?? url ?? "Untitled"}</ExternalLink>{" "}
            {format && <Badge>{format}</Badge>}
          </li>
        );
      })}
      {distributions.length > MOST_FILES && (
        <li className="text-muted">and {plural(distributions.length - MOST_FILES, "more file")}</li>
      )}
    </ul>
  );
}
