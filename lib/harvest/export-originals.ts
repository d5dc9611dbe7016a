import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { db } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { hash } from "node:crypto";
import { storedOriginals } from "./stored-originals";

const EXTENSIONS: [RegExp, string][] = [
  [/json/, "json"],
  [/xml/, "xml"],
  [/turtle/, "ttl"],
  [/n-triples/, "nt"],
];

/** Writes each record as the source sent it, one file each, and returns how many. */
export async function exportOriginals(repositoryId: string, folder: string): Promise<number> {
  if (!(await db.repository.count({ where: { id: repositoryId } }))) {
    throw new AppError("not_found", message("harvest.noSuchRepository"));
  }
  await mkdir(folder, { recursive: true });

  let written = 0;
  for await (const page of storedOriginals(repositoryId)) {
    await Promise.all(
      page.map(({ remoteId, mediaType, text }) =>
        writeFile(join(folder, fileName(remoteId, mediaType)), text),
      ),
    );
    written += page.length;
  }
  return written;
}

/** The hash tells apart identifiers that differ only in case or in characters that a file name cannot hold. */
function fileName(remoteId: string, mediaType: string): string {
  const readable = remoteId.replace(/[^\w-]+/g, "_").slice(-100);
  const extension = EXTENSIONS.find(([pattern]) => pattern.test(mediaType))?.[1] ?? "txt";
  return `${readable}.${hash("sha256", remoteId).slice(0, 10)}.${extension}`;
}
