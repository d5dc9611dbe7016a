import type { Conformance } from "../../model/dataset/dataset";
import { duration, positive } from "../../model/dataset/tidy";
import { asNumber, asText } from "./loose-json";

// Each gives only what the document can hold, so that its caller can keep anything else as an extra.

export const asPositive = (value: unknown): number | undefined => positive(asNumber(value));

export const asDuration = (value: unknown): string | undefined => duration(asText(value));

export function asResult(value: unknown): Conformance["result"] {
  return value === "failed" || value === "untested" ? value : undefined;
}
