import { readFile, stat } from "node:fs/promises";
import { decodeText } from "@/lib/http/decode-text";
import { AppError, messageOf } from "@/lib/model/errors";
import { fetchSources, type SourceList } from "./fetch-sources";
import { itemsIn } from "./harvest-source";

const MAX_FILE_MB = 64;

/** From a running CKAN, or from a saved reply of one. */
export async function readSources(urlOrFile: string): Promise<SourceList> {
  const file = await stat(urlOrFile).catch(() => undefined);
  if (!file?.isFile()) {
    if (/^\s*https?:\/\//i.test(urlOrFile)) return fetchSources(urlOrFile);
    throw new AppError(
      "not_found",
      `There is no file ${urlOrFile}. For a running CKAN, begin with https://.`,
    );
  }
  if (file.size > MAX_FILE_MB * 2 ** 20)
    throw new AppError("too_large", `The file is larger than ${MAX_FILE_MB} MB.`);

  let reply: unknown;
  try {
    reply = JSON.parse(decodeText(await readFile(urlOrFile)));
  } catch (error) {
    const cause = error instanceof SyntaxError ? "It is not valid JSON." : messageOf(error);
    throw new AppError("invalid", `The file ${urlOrFile} cannot be read. ${cause}`);
  }
  const items = itemsIn(reply);
  const warning =
    "The file has exactly 100 sources, which is where CKAN cuts its list. Give the portal's URL to get them all.";
  return { items, warning: items.length === 100 ? warning : undefined };
}
