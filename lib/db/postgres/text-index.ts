import { parseKeys } from "../json-column";
import type { TextIndex } from "../text-index";

const POSITIONS: string[] = [];

/** PostgreSQL keeps a term's first 256 positions, so a phrase is not found at a later use of its word. */
function toTsvector(terms: readonly string[]): string {
  let text = "";
  terms.forEach((term, index) => (text += term + (POSITIONS[index] ??= `:${index + 1} `)));
  return text;
}

/** Reading this many rows' text costs about as much as asking the word index for a common word. */
const FEW_KEYS = 5000;

export const postgresTextIndex: TextIndex = {
  add: (sql, texts) =>
    sql.insertUnchecked(
      "TextIndex",
      texts.map(({ datasetKey, terms }) => ({ datasetKey, words: toTsvector(terms) })),
    ),

  async remove(sql, datasetKeys) {
    await sql.all(`DELETE FROM "TextIndex" WHERE "datasetKey" = ANY($1)`, [datasetKeys]);
  },

  // Left to itself, the planner reads every row's text for a common word, or for any word before the table
  // has been analysed. So a sub-select hides the word from it, and a sum hides a wide range of keys.
  async find(sql, terms, { first, last }) {
    const key = last - first > FEW_KEYS ? `"datasetKey" + 0` : `"datasetKey"`;
    const [found] = await sql.all<{ keys: string | null }>(
      `SELECT array_to_json(array_agg("datasetKey"))::text AS "keys" FROM "TextIndex"
       WHERE "words" @@ (SELECT $1::tsquery) AND ${key} BETWEEN $2 AND $3`,
      [terms.map((term) => `'${term}'`).join(" <-> "), first, last],
    );
    return parseKeys(found?.keys);
  },
};
