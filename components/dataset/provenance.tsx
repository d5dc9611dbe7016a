import { FileCode } from "lucide-react";
import Link from "next/link";
import { useMessages, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { searchUrl } from "@/components/search/search-url";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DescriptionList } from "@/components/ui/description-list";
import { RelativeTime } from "@/components/ui/relative-time";
import { apiUrl } from "@/lib/client/api";
import { DIRECT } from "@/lib/model/dataset/direct";
import type { DatasetView } from "@/lib/model/dataset/view";
import { ExternalLink } from "./external-link";

export function Provenance({
  dataset: { id, status, provenance, staff },
}: {
  dataset: DatasetView;
}): ReactNode {
  const t = useTranslations();
  const messages = useMessages();
  const { repositoryId, repositoryName, remoteId, sourceUrl, lastHarvestedAt, copies } = provenance;
  const hasRepositoryPage = staff && provenance.protocol !== DIRECT;
  const repository = (
    <Link
      href={hasRepositoryPage ? `/repositories/${repositoryId}` : searchUrl({ repository: [repositoryId] })}
      prefetch={false}
      className="link"
    >
      {repositoryName}
    </Link>
  );
  const alsoIn = copies.map(({ datasetId, repositoryName }) => (
    <p key={datasetId}>
      <Link href={`/datasets/${datasetId}`} prefetch={false} className="link">
        {repositoryName}
      </Link>
    </p>
  ));
  const job = staff?.jobId && (
    <Link href={`/jobs/${staff.jobId}`} prefetch={false} className="link">
      {t("dataset.provenance.jobLink")}
    </Link>
  );
  const formats = Object.entries(status === "published" ? messages.dataset.provenance.dcatFormats : {});
  const metadata = [
    ["JSON", apiUrl(`/datasets/${id}`)],
    ...formats.map(([extension, name]) => [name, `/datasets/${id}.${extension}`]),
  ].map(([name, href]) => (
    <a key={name} href={href} className="link">
      {name}
    </a>
  ));

  return (
    <Card title={t("dataset.provenance.title")}>
      <DescriptionList
        items={[
          [t("common.repository"), repository],
          [t("dataset.provenance.alsoIn"), alsoIn.length > 0 && alsoIn],
          [t("common.protocol"), provenance.protocolTitle],
          [t("common.remoteId"), remoteId && <code className="text-[0.8125rem]">{remoteId}</code>],
          [
            t("dataset.provenance.source"),
            sourceUrl && <ExternalLink href={sourceUrl}>{t("dataset.provenance.viewAtSource")}</ExternalLink>,
          ],
          [t("dataset.provenance.lastHarvested"), lastHarvestedAt && <RelativeTime time={lastHarvestedAt} />],
          [t("common.lastChanged"), <RelativeTime key="changed" time={provenance.revisedAt} />],
          [t("dataset.provenance.job"), job],
          [
            t("dataset.provenance.metadata"),
            <p key="formats" className="flex flex-wrap gap-x-3">
              {metadata}
            </p>,
          ],
        ]}
      />
      {provenance.hasOriginal && (
        <a
          href={apiUrl(`/datasets/${id}/original`)}
          className={buttonClass({ size: "sm", className: "mt-4" })}
        >
          <FileCode /> {t("dataset.provenance.originalRecord")}
        </a>
      )}
    </Card>
  );
}
