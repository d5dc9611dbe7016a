import { parseKeys } from "../json-column";
import type { TextIndex } from "../text-index";

export const sqliteTextIndex: TextIndex = {
  // FTS5 writes out its buffer whenever a row id is lower than the one before.
  add: (sql, texts) =>
    sql.insertUnchecked(
      "TextIndex",
      texts
        .map(({ datasetKey, terms }) => ({ rowid: datasetKey, words: terms.join(" ") }))
        .sort((a, b) => a.rowid - b.rowid),
    ),

  async remove(sql, datasetKeys) {
    await sql.all(`DELETE FROM "TextIndex" WHERE rowid IN (SELECT value FROM json_each(?))`, [datasetKeys]);
  },

  // One JSON array crosses into JavaScript several times faster than a row for each key.
  async find(sql, terms, { first, last }) {
    const [found] = await sql.all<{ keys: string }>(
      `SELECT json_group_array(rowid) AS "keys" FROM "TextIndex"
       WHERE "TextIndex" MATCH ? AND rowid >= ? AND rowid <= ?`,
      [`"${terms.join(" ")}"`, first, last],
    );
    return parseKeys(found?.keys);
  },
};
