import { isDeepStrictEqual } from "node:util";
import { Credentials } from "@/lib/model/repository/credentials";
import { decrypt, encrypt } from "@/lib/secrets";

interface CredentialSources {
  /** Encrypted, and only if it is meant for the same origin. */
  saved: string | null;
  /** Replaces the saved ones. Undefined keeps them, and null erases them. */
  given: Credentials | Credentials[] | null | undefined;
  /** From inside the URL. Each replaces any other of its type. */
  lifted: Credentials[];
}

/** Reads a repository's `credentials` column. */
export function openCredentials(sealed: string | null): Credentials[] {
  return sealed ? Credentials.array().parse(JSON.parse(decrypt(sealed))) : [];
}

/** The value for a repository's `credentials` column. */
export function sealCredentials({ saved, given, lifted }: CredentialSources): string | null {
  if (given === undefined && lifted.length === 0) return saved;

  const others = given === undefined ? openCredentials(saved) : [given ?? []].flat();
  const all = [...others.filter(({ type }) => !lifted.some((found) => found.type === type)), ...lifted];
  if (all.length === 0) return null;
  // Sealing never gives the same text twice, so the same credentials sealed again would look like a change.
  return isDeepStrictEqual(all, readable(saved)) ? saved : encrypt(JSON.stringify(all));
}

/** The names of the query parameters among sealed credentials, in a form that can be compared. */
export function queryNames(sealed: string | null): string {
  const names = readable(sealed).flatMap((one) => (one.type === "query" ? Object.keys(one.parameters) : []));
  return JSON.stringify(names.sort());
}

function readable(sealed: string | null): Credentials[] {
  try {
    return openCredentials(sealed);
  } catch {
    // Those sealed under a lost secret can no longer be sent, and must not stand in the way of an edit.
    return [];
  }
}
