import type { DatasetDocument } from "@/lib/model/dataset";
import { hashOf } from "./fingerprint";

export function doiOf({ identifiers }: DatasetDocument): string | undefined {
  return /\b10\.\d{4,9}\/\S+/.exec(identifiers.join(" "))?.[0].toLowerCase();
}

/** How a taken-down record is known under a new identifier. They are hashes, so they may outlive an erasure. */
export function takedownMarks(document: DatasetDocument): string[] {
  const { title, description, landingPage } = document;
  const clues = [
    doiOf(document),
    landingPage && `${title} ${landingPage}`,
    description && `${title} ${description}`,
  ];
  return clues.flatMap((clue) => (clue ? hashOf(clue) : []));
}

export function isBlocked(document: DatasetDocument, marks: string[]): boolean {
  return marks.length > 0 && takedownMarks(document).some((mark) => marks.includes(mark));
}
