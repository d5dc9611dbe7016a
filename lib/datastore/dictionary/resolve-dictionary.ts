import { createHash } from "node:crypto";
import type { Models, Rows } from "@/lib/db";
import { createHttpClient } from "@/lib/http/client";
import type { HttpClientOptions } from "@/lib/http/types";
import { decodeComponent } from "@/lib/http/url-secrets";
import { readDictionary, Dictionary } from "@/lib/model/table/dictionary";
import type { DictionarySource } from "@/lib/model/table/table";
import { readValue } from "@/lib/site/stored-value";
import { dictionaryOf, type StoredColumn } from "../table-record";
import { matchFields } from "./match-fields";

export const SITE_DICTIONARY = "datastore.dictionary";

const MAX_DICTIONARY_BYTES = 4 * 2 ** 20;

export interface ResolvedDictionary {
  source: DictionarySource;
  dictionary: Dictionary;
}

export function siteDictionary(models: Models): Promise<Dictionary | undefined> {
  return readValue(models, SITE_DICTIONARY, Dictionary);
}

/** The table's own dictionary, else the one that its distribution links to, else the site's. */
export async function resolveDictionary(
  table: Rows.DataTable,
  models: Models,
): Promise<ResolvedDictionary | undefined> {
  const stored = dictionaryOf(table);
  if (stored && (stored.source === "own" || table.dictionaryUrl)) return stored;
  const dictionary = await siteDictionary(models);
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
export function dictionaryHash(
  dictionary: Dictionary | undefined,
  columns: StoredColumn[],
): string | undefined {
  const fields = matchFields(
    dictionary,
    columns.map((column) => column.header),
  );
  if (!fields.some(Boolean)) return undefined;
  return createHash("sha256")
    .update(JSON.stringify([fields, dictionary?.missingValues]))
    .digest("hex");
}
