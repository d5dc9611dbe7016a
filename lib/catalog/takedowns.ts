import { z } from "zod";
import { db, query, type Rows, type Transaction } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { firstDoi } from "@/lib/model/dataset/identities";
import type { DatasetState } from "./dataset-state";
import { hashOf } from "./fingerprint";
import { readDocuments } from "./read-document";

/** Whether a record that is new to a repository is one that was taken down, there or elsewhere. */
export type IsTakenDown = (remoteId: string, document?: DatasetDocument) => boolean;

/** How a taken-down record is known under a new identifier. They are hashes, so they may outlive an erasure. */
interface Fingerprints {
  /** These mean one dataset in any repository. */
  anywhere: string[];
  /** Two agencies may well both have a "Budget" that is "The annual budget", so these hold only on one host. */
  onItsHost: string[];
}

/** The members of a series share a DOI, a page or a description, so each fingerprint takes in the title and the period. */
function fingerprintsOf(document: DatasetDocument, period = document.temporal?.start ?? ""): Fingerprints {
  const { title, description, landingPage } = document;
  const fingerprints = (...clues: (string | undefined)[]): string[] =>
    clues.flatMap((clue) => (clue ? hashOf(`${title} ${clue}${period}`) : []));
  return {
    anywhere: fingerprints(firstDoi(document.identifiers), landingPage),
    onItsHost: fingerprints(description),
  };
}

const StoredFingerprints = z.array(z.string());

const takedownFingerprints = ({ takedowns }: Pick<Rows.Repository, "takedowns">): string[] =>
  parseJsonColumn(StoredFingerprints, takedowns);
const hostOf = (url: string): string => (URL.canParse(url) ? new URL(url).host.replace(/^www\./, "") : "");

/** However a source's address is spelt. Its query may be all that tells two services apart. */
function sourceOf(url: string): string {
  return URL.canParse(url)
    ? `${hostOf(url)}${new URL(url).pathname.replace(/\/+$/, "")}${new URL(url).search}`
    : "";
}

const recordFingerprint = (url: string, remoteId: string): string => hashOf(`${sourceOf(url)}\n${remoteId}`);

/** A repository's row outlives its deletion, and keeps the fingerprints of what was taken down from it. */
export async function rememberTakedown(tx: Transaction, dataset: DatasetState): Promise<void> {
  const documents = await readDocuments(tx.query, [
    dataset.latestRevisionId,
    dataset.publishedRevisionId ?? 0,
  ]);
  const where = { id: dataset.repositoryId };
  const repository = await tx.repository.findUniqueOrThrow({ where });
  const fingerprints = new Set([
    ...takedownFingerprints(repository),
    recordFingerprint(repository.url, dataset.remoteId),
    ...[...documents.values()].flatMap((document) => Object.values(fingerprintsOf(document)).flat()),
  ]);
  await tx.repository.update({ where, data: { takedowns: JSON.stringify([...fingerprints]) } });
}

export async function readTakedowns({ id, url }: Pick<Rows.Repository, "id" | "url">): Promise<IsTakenDown> {
  const repositories = await db.repository.findMany({
    where: { takedowns: { not: "[]" } },
    select: { id: true, url: true, takedowns: true },
  });
  if (repositories.length === 0) return () => false;
  const neighbours = repositories.filter((other) => other.id === id || hostOf(other.url) === hostOf(url));
  const anywhere = new Set(repositories.flatMap(takedownFingerprints));
  const onThisHost = new Set(neighbours.flatMap(takedownFingerprints));

  // Format 1 kept no fingerprint of the identifier, nor of the DOI with the title, so those come from the datasets.
  const urls = new Map(neighbours.map((other) => [other.id, other.url]));
  const takenDown = await db.dataset.findMany({
    where: { repositoryId: { in: [...urls.keys()] }, takenDownAt: { not: null } },
  });
  for (const { repositoryId, remoteId } of takenDown)
    anywhere.add(recordFingerprint(urls.get(repositoryId) ?? "", remoteId));
  for (const document of (
    await readDocuments(
      query,
      takenDown.map((dataset) => dataset.latestRevisionId),
    )
  ).values())
    for (const fingerprint of fingerprintsOf(document).anywhere) anywhere.add(fingerprint);

  return (remoteId, document) => {
    if (anywhere.has(recordFingerprint(url, remoteId))) return true;
    // It may have had no period when it was taken down.
    const readings = document ? [fingerprintsOf(document), fingerprintsOf(document, "")] : [];
    return readings.some(
      (fingerprints) =>
        fingerprints.anywhere.some((fingerprint) => anywhere.has(fingerprint)) ||
        fingerprints.onItsHost.some((fingerprint) => onThisHost.has(fingerprint)),
    );
  };
}
