import { hash } from "node:crypto";
import type { DatasetDocument } from "@/lib/model/dataset";

export interface Fingerprint {
  /** Of everything but the modification dates: what a reviewer would call the same record. */
  contentHash: string;
  documentHash: string;
}

export const hashOf = (text: string): string => hash("sha256", text, "base64").slice(0, 22);

export function fingerprint(document: DatasetDocument): Fingerprint {
  const { modified, distributions } = document;
  const contentHash = hashOf(
    JSON.stringify({
      ...document,
      modified: undefined,
      distributions: distributions.map((distribution) => ({ ...distribution, modified: undefined })),
    }),
  );
  const dates = distributions.map((distribution) => distribution.modified).join();
  return { contentHash, documentHash: hashOf(`${contentHash} ${modified} ${dates}`) };
}
