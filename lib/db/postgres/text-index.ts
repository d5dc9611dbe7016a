import type { TextIndex } from "../text-index";

/** PostgreSQL keeps a term's first 256 positions, so a phrase is not found at a later use of its word. */
function toTsvector(terms: readonly string[]): string {
  return terms.map((term, index) => `${term}:${index + 1}`).join(" ");
}

export const postgresTextIndex: TextIndex = {
  add: (sql, texts) =>
    sql.insert(
      "TextIndex",
      texts.map(({ datasetKey, terms }) => ({ datasetKey, words: toTsvector(terms) })),
    ),

  async remove(sql, datasetKeys) {
    await sql.run(`DELETE FROM "TextIndex" WHERE "datasetKey" IN (?)`, [datasetKeys]);
  },

  // The sub-select hides the word from the planner, which would read every row's text for a common one.
  async find(sql, terms, { first, last }) {
    const [found] = await sql.all<{ keys: string | null }>(
      `SELECT array_to_json(array_agg("datasetKey"))::text AS "keys" FROM "TextIndex"
       WHERE "words" @@ (SELECT ?::tsquery) AND "datasetKey" BETWEEN ? AND ?`,
      [terms.map((term) => `'${term}'`).join(" <-> "), first, last],
    );
    return JSON.parse(found?.keys ?? "[]") as number[];
  },
};
