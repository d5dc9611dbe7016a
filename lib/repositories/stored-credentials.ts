import { Credentials } from "@/lib/model/credentials";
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
  return all.length > 0 ? encrypt(JSON.stringify(all)) : null;
}

/** The names of the query parameters among sealed credentials, in a form that can be compared. */
export function queryNames(sealed: string | null): string {
  let all: Credentials[] = [];
  try {
    all = openCredentials(sealed);
  } catch {
    // Those sealed under a lost secret can no longer be sent, and must not stand in the way of an edit.
  }
  return JSON.stringify(
    all.flatMap((one) => (one.type === "query" ? Object.keys(one.parameters) : [])).sort(),
  );
}
