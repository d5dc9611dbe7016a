import { createHash } from "node:crypto";
import { db, type Rows } from "@/lib/db";
import { createHttpClient } from "@/lib/http/client";
import type { HttpClientOptions } from "@/lib/http/types";
import { decodeComponent } from "@/lib/http/url-secrets";
import { readDictionary, type Dictionary } from "@/lib/model/dictionary";
import type { Column, DictionarySource } from "@/lib/model/table";
import { readValue } from "@/lib/site/stored-value";
import { parseJson, type StoredDictionary } from "../table-record";
import { matchFields } from "./match-fields";

export const SITE_DICTIONARY = "datastore.dictionary";

const MAX_DICTIONARY_BYTES = 4 * 2 ** 20;

export interface ResolvedDictionary {
  source: DictionarySource;
  dictionary: Dictionary;
}

export function siteDictionary(): Promise<Dictionary | undefined> {
  return readValue<Dictionary>(db, SITE_DICTIONARY);
}

/** The table's own dictionary, else the one that its distribution links to, else the site's. */
export async function resolveDictionary(table: Rows.DataTable): Promise<ResolvedDictionary | undefined> {
  const stored = parseJson<StoredDictionary>(table.dictionary);
  if (stored && (stored.source === "own" || table.dictionaryUrl)) return stored;
  const dictionary = await siteDictionary();
  return dictionary ? { source: "site", dictionary } : undefined;
}

export async function fetchDictionary(
  url: string,
  csvUrl: string,
  client: HttpClientOptions,
): Promise<Dictionary> {
  const options = { accept: "application/json", maxBytes: MAX_DICTIONARY_BYTES, retries: 1 };
  const reply = await createHttpClient(client).get(url, options);
  return readDictionary(reply.json(), fileNameIn(csvUrl));
}

export function fileNameIn(url: string): string {
  return decodeComponent(URL.parse(url)?.pathname.split("/").at(-1) ?? "");
}

/** Covers only the fields that match these columns, so that a change to other fields rebuilds nothing. */
export function dictionaryHash(dictionary: Dictionary | undefined, columns: Column[]): string | undefined {
  const fields = matchFields(
    dictionary,
    columns.map((column) => column.header),
  );
  if (!fields.some(Boolean)) return undefined;
  return createHash("sha256")
    .update(JSON.stringify([fields, dictionary?.missingValues]))
    .digest("hex");
}
