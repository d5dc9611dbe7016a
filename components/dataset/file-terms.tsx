import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Terms } from "@/lib/model/dataset/dataset";
import { licenseLabel } from "@/lib/model/dataset/labels";
import { ExternalLink } from "./external-link";

export function FileTerms({ file }: { file: Terms }): ReactNode {
  const t = useTranslations();
  const { license, rights, accessRights } = file;
  const terms: [string, ReactNode][] = [
    [t("common.licence"), license && <ExternalLink href={license.url}>{licenseLabel(file)}</ExternalLink>],
    [t("common.access"), accessRights && t(`terms.access.${accessRights}`)],
    [t("common.rights"), rights],
  ];
  return <FileLines lines={terms} />;
}

/** A line without a value is left out. */
export function FileLines({ lines }: { lines: [name: string, value: ReactNode][] }): ReactNode {
  return lines.map(
    ([name, value]) =>
      value && (
        <p key={name} className="text-[0.8125rem] wrap-anywhere">
          <span className="text-muted">{name}:</span> {value}
        </p>
      ),
  );
}
