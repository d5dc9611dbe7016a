import { hash } from "node:crypto";
import { globalIdentities } from "@/lib/model/dataset/identities";

/**
 * An identifier as a number of 52 bits, which costs far less memory than its text. A DOI or a global URI has
 * one digest however it is spelled, and wherever it is used. Any other name means something only in its repository.
 */
export function digestOf(name: string, repositoryId: string): number {
  const [meaning = `${repositoryId} ${name}`] = globalIdentities([name]);
  return Number.parseInt(hash("sha1", meaning).slice(0, 13), 16);
}

/** Standards differ in what they call a member's tie to its series. */
export const relationGroup = (type: string): string => (type === "isPartOf" ? "inSeries" : type);
