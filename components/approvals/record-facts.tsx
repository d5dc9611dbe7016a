import { useMessages, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ExternalLink } from "@/components/dataset/external-link";
import { FileTerms } from "@/components/dataset/file-terms";
import { Badge } from "@/components/ui/badge";
import { DescriptionList } from "@/components/ui/description-list";
import { Disclosure } from "@/components/ui/disclosure";
import { linesOf } from "@/components/ui/in-words";
import { useFormat, type Format } from "@/lib/client/format";
import { keysOf } from "@/lib/client/translate";
import type { Agent, DatasetField, Distribution } from "@/lib/model/dataset/dataset";
import { formatLabel, licenseLabel } from "@/lib/model/dataset/labels";
import type { StaffDatasetDetail } from "@/lib/model/dataset/review";
import { truncate } from "@/lib/model/text/clean-text";
import { findHvdCategory } from "@/lib/vocabulary/high-value";

const MOST_FILES = 8;
const LONGEST_FIELD = 5000;

/** The panel shows these in their own right. Of a file or an agent it shows only the main things. */
const SHOWN_ABOVE: DatasetField[] = [
  "title",
  "description",
  "kind",
  "license",
  "accessRights",
  "rights",
  "keywords",
  "temporal",
  "modified",
  "landingPage",
];

function nameOf(format: Format, { name, email, url }: Agent = {}): string {
  return format.list([name, email ?? url].filter((part) => part !== undefined));
}

/** A record as its source wrote it. Markup is shown as text, so that a reviewer sees where its links lead. */
export function RecordFacts({
  document,
  remoteId,
}: Pick<StaffDatasetDetail, "document" | "remoteId">): ReactNode {
  const t = useTranslations();
  const messages = useMessages();
  const format = useFormat();
  const { description, modified, temporal, landingPage, distributions } = document;
  const { kind, service, hvdCategories, lineage } = document;
  const rest = keysOf(messages.terms.fields)
    .filter((field) => !SHOWN_ABOVE.includes(field))
    .map((field) => [field, linesOf(document[field]).trim()] as const)
    .filter(([, lines]) => lines);
  return (
    <div className="space-y-4">
      {description && (
        <p dir="auto" className="whitespace-pre-line wrap-anywhere">
          {truncate(description, 1500)}
        </p>
      )}
      <DescriptionList
        items={[
          [t("terms.fields.kind"), kind && kind !== "dataset" && t(`search.kinds.${kind}`)],
          [t("terms.fields.service"), service?.endpointUrl && <ExternalLink href={service.endpointUrl} />],
          [t("common.publisher"), nameOf(format, document.publisher)],
          [t("common.contact"), document.contacts.map((contact) => nameOf(format, contact)).join("; ")],
          [
            t("common.licence"),
            licenseLabel(document) ??
              (distributions.some((file) => file.license) && t("approvals.facts.differsByFile")),
          ],
          [t("common.access"), document.accessRights && t(`terms.access.${document.accessRights}`)],
          [t("common.rights"), document.rights],
          [t("common.keywords"), format.list(document.keywords)],
          [t("common.place"), document.spatial?.place],
          [t("common.period"), format.range(temporal?.start, temporal?.end)],
          [t("common.modified"), modified && format.period(modified)],
          [
            t("terms.fields.hvdCategories"),
            format.list((hvdCategories ?? []).map((uri) => findHvdCategory(uri)?.label ?? uri)),
          ],
          [t("terms.fields.lineage"), lineage && truncate(lineage, 300)],
          [t("common.website"), landingPage && <ExternalLink href={landingPage} />],
          [t("common.remoteId"), remoteId],
          [t("approvals.facts.files"), distributions.length > 0 && <Files distributions={distributions} />],
        ]}
      />
      {rest.length > 0 && (
        <Disclosure summary={t("approvals.facts.otherFields")}>
          <DescriptionList
            items={rest.map(([field, lines]) => [
              t(`terms.fields.${field}`),
              <p key={field} className="whitespace-pre-line">
                {truncate(lines, LONGEST_FIELD)}
              </p>,
            ])}
          />
        </Disclosure>
      )}
    </div>
  );
}

function Files({ distributions }: { distributions: Distribution[] }): ReactNode {
  const t = useTranslations();
  return (
    <ul className="space-y-1.5">
      {distributions.slice(0, MOST_FILES).map((file, place) => {
        const url = file.downloadUrl ?? file.accessUrl;
        const format = formatLabel(file);
        return (
          <li key={place}>
            <ExternalLink href={url}>{file.title ?? url ?? t("approvals.facts.untitled")}</ExternalLink>{" "}
            {format && <Badge>{format}</Badge>}
            <FileTerms file={file} />
          </li>
        );
      })}
      {distributions.length > MOST_FILES && (
        <li className="text-muted">
          {t("approvals.facts.moreFiles", { count: distributions.length - MOST_FILES })}
        </li>
      )}
    </ul>
  );
}
