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
import { DIRECT } from "@/lib/model/direct";
import { ExternalLink } from "./external-link";

const DCAT_FORMATS = { ttl: "Turtle", rdf: "RDF/XML", jsonld: "JSON-LD" };

export function Provenance({
  dataset: { id, status, provenance, staff },
}: {
  dataset: DatasetView;
}): ReactNode {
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
      The job that last changed it
    </Link>
  );
  const formats = Object.entries(status === "published" ? DCAT_FORMATS : {});
  const metadata = [
    ["JSON", apiUrl(`/datasets/${id}`)],
    ...formats.map(([extension, name]) => [name, `/datasets/${id}.${extension}`]),
  ].map(([name, href]) => (
    <a key={name} href={href} className="link">
      {name}
    </a>
  ));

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
          [
            "Metadata",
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
          <FileCode /> Original record
        </a>
      )}
    </Card>
  );
}
