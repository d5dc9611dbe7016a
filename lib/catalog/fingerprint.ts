import { hash } from "node:crypto";

export interface Fingerprint {
  /** Of everything but the modification dates: what a reviewer would call the same record. */
  contentHash: string;
  documentHash: string;
}

// Inside a JSON string every quote is escaped, so this can match nothing but a real member that holds a date.
const MODIFIED = /,"modified":"\d{4}[\dTZ:.-]*"/g;

export const hashOf = (text: string): string => hash("sha256", text, "base64").slice(0, 22);

/** Takes the document as JSON. */
export const contentHashOf = (document: string): string => hashOf(document.replace(MODIFIED, ""));

/** What a lock masked was never reviewed, so the same original without that lock counts as another. */
export const originalHashOf = (original: string, maskedFields: readonly string[]): string =>
  hashOf(original + [...new Set(maskedFields)].sort().join());
