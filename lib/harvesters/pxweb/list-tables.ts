import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import { DAY } from "../shared/date-windows";
import { entriesOf } from "../shared/entries";
import { unexpectedReply } from "../shared/failures";
import { getObject } from "../shared/json-document";
import { asNumber, asObject } from "../shared/loose-json";
import {
  asChanges,
  byOffset,
  type Listed,
  type Listing,
  type Offset,
  type OffsetRequest,
} from "../shared/paging";
import type { Config } from "./config";
import { urlOf } from "./endpoint";
import { type Context, pendingEntry, type Table } from "./table";

/** Version 2 has one flat list. */
export async function* listTables(context: Context, root: string, config: Config): Listing<Table, Offset> {
  const { http, since, options } = context;
  const { delayMs, languages, license } = config;
  const language = options.language || config.defaultLanguage;
  // PxWeb would answer in its default language without a word.
  if (options.language && !languages.includes(options.language)) {
    const words = message("harvesters.pxweb.noSuchLanguage", { language: options.language, languages });
    throw new SourceError("rejected", words, { remedy: "settings" });
  }

  async function read(
    { page = 1, size, options: lighter }: Partial<OffsetRequest>,
    pastDays?: number,
  ): Promise<Listed<Table>> {
    const { body, sourceTime } = await getObject(http, `${root}/tables`, {
      ...lighter,
      delayMs,
      // Without `includeDiscontinued`, a closed series would look deleted.
      query: { lang: language, includeDiscontinued: "true", pastDays, pageSize: size, pageNumber: page },
    });
    if (!Array.isArray(body.tables)) throw unexpectedReply(message("harvesters.pxweb.notAList"));
    const entries = entriesOf(body.tables, ({ id }) => id).map((entry) => {
      if (!("raw" in entry)) return entry;
      const { remoteId, raw: listed } = entry;
      const table: Table = { version: 2, url: urlOf(root, ["tables", remoteId]), language, license, listed };
      return options.notes ? pendingEntry(remoteId, table, delayMs) : { remoteId, raw: table };
    });
    return { entries, total: asNumber(asObject(body.page).totalElements), sourceTime };
  }

  // A day more, since the server counts back from its own clock and zone.
  const pastDays = since && Math.max(Math.ceil((Date.now() - since.getTime()) / DAY), 0) + 1;
  const end = yield* byOffset(context, {
    pageSize: 1000,
    numbered: true,
    read: (page) => read(page, pastDays),
  });
  return asChanges(end, since, async () => (await read({ size: 1 })).total);
}
