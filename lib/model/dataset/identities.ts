import type { DatasetDocument } from "./dataset";

const DOI =
  /^(?:doi:\s*|(?:urn|info):doi[:/]|(?:https?:\/\/)?(?:dx\.|www\.)?doi\.org\/)?(10\.\d{4,9}(?:\/|%2f)\S+)$/i;
const HANDLE = /^(?:hdl:|https?:\/\/hdl\.handle\.net\/)(\S+\/\S+)$/i;
/** A host with no dot, such as localhost, is a different machine for everyone; a bare host is a home page. */
const WEB_URI = /^https?:\/\/(?:www\.)?([^\s/?#]+\.[^\s/?#]+)(\/\S+)$/i;
const NAME_URI = /^(?:urn:[a-z\d][a-z\d-]*:|oai:[^\s:]+\.[^\s:]+:|ark:\/?\d+\/)\S+$/i;
const LONGEST_IDENTIFIER = 500;

/** The names among these that mean one dataset everywhere, each in a single spelling. */
export function globalIdentities(identifiers: readonly string[]): string[] {
  const identities: string[] = [];
  for (const identifier of identifiers) {
    const identity = identifier.length <= LONGEST_IDENTIFIER && globalIdentity(identifier);
    if (identity && !identities.includes(identity)) identities.push(identity);
  }
  return identities;
}

/** The names by which a dataset's copies are known. A service often carries those of the data that it serves. */
export function copyIdentities(
  { identifiers, kind }: Pick<DatasetDocument, "identifiers" | "kind">,
  remoteId: string,
): string[] {
  const identities = globalIdentities([...identifiers, remoteId]);
  return kind && kind !== "dataset" ? identities.map((identity) => `${kind} ${identity}`) : identities;
}

export function doiOf(identifier: string): string | undefined {
  return DOI.exec(identifier)?.[1]?.replace(/%2f/gi, "/");
}

/** In lower case, since DOIs that differ only in case are the same. */
export function firstDoi(identifiers: readonly string[]): string | undefined {
  return identifiers.map(doiOf).find(Boolean)?.toLowerCase();
}

function globalIdentity(identifier: string): string | undefined {
  const doi = firstDoi([identifier]);
  if (doi) return `doi:${doi}`;

  const handle = HANDLE.exec(identifier)?.[1];
  if (handle) return `hdl:${handle}`;

  const [, host, path] = WEB_URI.exec(identifier) ?? [];
  if (host && path) return `//${host.toLowerCase()}${path.replace(/\/$/, "")}`;

  if (!NAME_URI.test(identifier)) return undefined;
  return /^urn:uuid:/i.test(identifier) ? identifier.toLowerCase() : identifier;
}
