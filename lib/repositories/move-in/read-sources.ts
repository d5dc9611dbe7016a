import { readFile, stat } from "node:fs/promises";
import { decodeText } from "@/lib/http/decode-text";
import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { AppError, messageOf } from "@/lib/model/errors";
import { fetchSources, type SourceList } from "./fetch-sources";
import { itemsIn } from "./harvest-source";

const MAX_FILE_MB = 64;

/** From a running CKAN, or from a saved reply of one. */
export async function readSources(urlOrFile: string): Promise<SourceList> {
  const file = await stat(urlOrFile).catch(() => undefined);
  if (!file?.isFile()) {
    if (/^\s*https?:\/\//i.test(urlOrFile)) return fetchSources(urlOrFile);
    throw new AppError("not_found", message("repositories.moveIn.noFile", { file: urlOrFile }));
  }
  if (file.size > MAX_FILE_MB * 2 ** 20)
    throw new AppError("too_large", message("repositories.moveIn.tooLarge", { megabytes: MAX_FILE_MB }));

  let reply: unknown;
  try {
    reply = JSON.parse(decodeText(await readFile(urlOrFile)));
  } catch (error) {
    const cause = error instanceof SyntaxError ? message("repositories.moveIn.notJson") : messageOf(error);
    throw new AppError("invalid", message("repositories.moveIn.unreadable", { file: urlOrFile, cause }));
  }
  const items = itemsIn(reply);
  const warning = say(message("repositories.moveIn.maybeCut"));
  return { items, warning: items.length === 100 ? warning : undefined };
}
