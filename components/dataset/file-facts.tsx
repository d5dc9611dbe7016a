import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Distribution } from "@/lib/model/dataset/dataset";
import { findDistributionStatus } from "@/lib/vocabulary/distribution-statuses";
import { wordFor } from "./code-words";
import { ExternalLink } from "./external-link";
import { FileLines } from "./file-terms";
import { addressOf } from "./named-link";

export function FileFacts({ file: { status, checksum, service } }: { file: Distribution }): ReactNode {
  const t = useTranslations();
  // SPDX names them as in "checksumAlgorithm_sha256".
  const algorithm =
    checksum?.algorithm && wordFor(checksum.algorithm).replace("checksumAlgorithm_", "").toUpperCase();
  const endpoint = service?.endpointUrl ?? service?.endpointDescription ?? addressOf(service?.uri);
  const serviceName = service?.title ?? endpoint ?? service?.type;
  return (
    <FileLines
      lines={[
        [t("record.file.status"), status && (findDistributionStatus(status)?.label ?? status)],
        [
          t("terms.fields.service"),
          serviceName && <ExternalLink href={endpoint}>{serviceName}</ExternalLink>,
        ],
        [
          algorithm ? t("record.file.checksumBy", { algorithm }) : t("record.file.checksum"),
          checksum && <code className="text-xs">{checksum.value}</code>,
        ],
      ]}
    />
  );
}
