import { dialect } from ".";
import type { Sql, TransactionSql } from "./dialect";
import { postgresTextIndex } from "./postgres/text-index";
import { sqliteTextIndex } from "./sqlite/text-index";

export interface IndexedText {
  datasetKey: number;
  /** In reading order. A term holds letters, digits and the marks ^ # |, and never a space or a quote. */
  terms: readonly string[];
}

export interface KeyRange {
  first: number;
  last: number;
}

/**
 * Finds runs of terms and nothing more. What a word is and how results rank is decided once, in
 * lib/search, which is why both databases give the same answers.
 */
export interface TextIndex {
  /** The datasets must not be in the index already. */
  add(sql: TransactionSql, texts: readonly IndexedText[]): Promise<void>;
  remove(sql: TransactionSql, datasetKeys: readonly number[]): Promise<void>;
  /** The keys, in any order, of the datasets in which these terms follow one another. */
  find(sql: Sql, terms: readonly string[], within: KeyRange): Promise<number[]>;
}

export function textIndex(): TextIndex {
  return dialect().provider === "sqlite" ? sqliteTextIndex : postgresTextIndex;
}
