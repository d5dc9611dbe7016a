import type { ReactNode } from "react";
import type { Reference } from "@/lib/model/dataset/dataset";
import { doiOf } from "@/lib/model/dataset/identities";
import { ExternalLink } from "./external-link";

/** A URI or an identifier may be any text. Only a DOI or a web address leads anywhere. */
export function addressOf(name: string | undefined): string | undefined {
  if (!name) return undefined;
  const doi = doiOf(name);
  if (doi) return `https://doi.org/${doi.replace(/[#?"<>]/g, encodeURIComponent)}`;
  return /^https?:\/\/\S+$/i.test(name) ? name : undefined;
}

export function NamedLink({
  name,
  children = name,
}: {
  name: string | undefined;
  children?: ReactNode;
}): ReactNode {
  return <ExternalLink href={addressOf(name)}>{children}</ExternalLink>;
}

export function ReferenceLink({ reference: { id, title, url } }: { reference: Reference }): ReactNode {
  return <ExternalLink href={url}>{title ?? id ?? url}</ExternalLink>;
}
