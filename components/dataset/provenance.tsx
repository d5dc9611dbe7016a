import { FileCode } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { searchUrl } from "@/components/search/search-url";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DescriptionList } from "@/components/ui/description-list";
import { RelativeTime } from "@/components/ui/relative-time";
import { apiUrl } from "@/lib/client/api";
import type { DatasetView } from "@/lib/model/dataset-view";
import { ExternalLink } from "./external-link";

export function Provenance({ dataset: { id, provenance, staff } }: { dataset: DatasetView }): ReactNode {
  const { repositoryId, repositoryName, remoteId, sourceUrl, lastHarvestedAt, copies } = provenance;
  const hasRepositoryPage = staff && provenance.protocol !== "direct";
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
      The job that last changed it
    </Link>
  );

  return (
    <Card title="Provenance">
      <DescriptionList
        items={[
          ["Repository", repository],
          ["Also in", alsoIn.length > 0 && alsoIn],
          ["Protocol", provenance.protocolTitle],
          ["Remote id", remoteId && <code className="text-[0.8125rem]">{remoteId}</code>],
          ["Source", sourceUrl && <ExternalLink href={sourceUrl}>View at the source</ExternalLink>],
          ["Last harvested", lastHarvestedAt && <RelativeTime time={lastHarvestedAt} />],
          ["Last changed", <RelativeTime key="changed" time={provenance.revisedAt} />],
          ["Job", job],
        ]}
      />
      <div className="mt-4 flex flex-wrap gap-2">
        {provenance.hasOriginal && (
          <a href={apiUrl(`/datasets/${id}/original`)} className={buttonClass({ size: "sm" })}>
            <FileCode /> Original record
          </a>
        )}
        <a href={apiUrl(`/datasets/${id}`)} className={buttonClass({ size: "sm" })}>
          As JSON
        </a>
      </div>
    </Card>
  );
}
