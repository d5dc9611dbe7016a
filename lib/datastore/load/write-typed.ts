import { chunks } from "@/lib/db/in-batches";
import type { Misfit } from "@/lib/model/table/table";
import { storedColumn } from "../layout";
import type { ColumnGuess } from "../types/column-guess";
import { allMatch, guardedValue, literal, type ValueFormat } from "../types/value-format";
import type { Engine } from "./engine";

const WRONG_GUESS = "a cell does not fit its guessed type";
const MISFITS_NAMED = 10;
/** A longer pattern would outgrow the memory that RE2 allows its quick matcher. */
const CELLS_PER_MATCH = 8;

export interface TypedWrite {
  engine: Engine;
  /** SQL for the rows as text. */
  rows: string;
  guesses: ColumnGuess[];
  target: string;
  rowsPerGroup: number;
}

/**
 * Writes the rows to Parquet and returns their number. Each cell is checked against its column's guess as it
 * is cast, so a file whose head is typical takes one pass. Otherwise a survey narrows the guesses first.
 */
export async function writeTyped(job: TypedWrite): Promise<number> {
  for (;;) {
    while (job.guesses.some((guess) => guess.rival)) await survey(job);
    try {
      return await write(job);
    } catch (error) {
      if (!(error instanceof Error && error.message.includes(WRONG_GUESS))) throw error;
      if (!(await survey(job))) throw error;
    }
  }
}

/** SQL for whether a cell holds a value. */
function isFilled(guess: ColumnGuess, cell: string): string {
  const markers = guess.missingValues.map((marker) => ` AND ${cell} <> ${literal(marker)}`);
  return `trim(${cell}) <> ''${markers.join("")}`;
}

/** SQL for whether a cell holds a value that a spelling cannot read. With no spelling, any value is one. */
function isMisfit(guess: ColumnGuess, spelling: ValueFormat | undefined, cell: string): string {
  return `${isFilled(guess, cell)}${spelling ? ` AND (${guardedValue(spelling, cell)}) IS NULL` : ""}`;
}

/** SQL for a cell's text, or null where it holds one of the dictionary's words for a missing value. */
function unlessMissing(guess: ColumnGuess, cell: string): string {
  const markers = guess.missingValues.map(literal).join(", ");
  return markers ? `CASE WHEN ${cell} NOT IN (${markers}) THEN ${cell} END` : cell;
}

/** SQL for the value of a cell that has passed `spellingCheck`. */
function storedValue(guess: ColumnGuess, cell: string): string {
  const text = unlessMissing(guess, cell);
  const refusal = `WHEN ${isFilled(guess, cell)} THEN error('${WRONG_GUESS}')`;
  if (guess.spelling) return `coalesce(${guess.spelling.value(text)}, CASE ${refusal} END)`;
  return guess.awaitsValue ? `CASE ${refusal} ELSE ${text} END` : text;
}

/** A condition that is true of a row whose cells are spelled as guessed, and an error for any other. */
function spellingCheck(guesses: ColumnGuess[]): string {
  const cells = guesses.flatMap((guess, index) =>
    guess.spelling ? { spelling: guess.spelling, cell: unlessMissing(guess, storedColumn(index)) } : [],
  );
  const checks = chunks(cells, CELLS_PER_MATCH).map(
    (group) => `CASE WHEN ${allMatch(group)} THEN true ELSE error('${WRONG_GUESS}') END`,
  );
  return checks.join(" AND ") || "true";
}

async function write({ engine, rows, guesses, target, rowsPerGroup }: TypedWrite): Promise<number> {
  const values = guesses.map(
    (guess, index) => `${storedValue(guess, storedColumn(index))} AS ${storedColumn(index)}`,
  );
  // Bloom filters and large dictionaries cost a seventh of the time, and queries gain little from them.
  // Version 2's encodings make the file a sixth smaller, and quicker both to write and to read.
  const [result] = await engine.all<{ Count: bigint }>(
    `COPY (SELECT ${values.join(", ")} FROM ${rows} WHERE ${spellingCheck(guesses)}) TO ${literal(target)}
    (FORMAT parquet, PARQUET_VERSION V2, ROW_GROUP_SIZE ${rowsPerGroup}, WRITE_BLOOM_FILTER false, DICTIONARY_SIZE_LIMIT 4096)`,
  );
  return Number(result?.Count);
}

/** Shows each guess some cells, from all of the file, that speak against it. Returns whether any did. */
async function survey({ engine, rows, guesses }: TypedWrite): Promise<boolean> {
  const questions = guesses.flatMap((guess, index) => {
    const spellings = guess.spelling ? [guess.spelling, ...(guess.rival ? [guess.rival] : [])] : [];
    const asked = spellings.length === 0 && guess.awaitsValue ? [undefined] : spellings;
    return asked.map((spelling) => ({ guess, spelling, cell: storedColumn(index) }));
  });
  const misfits = questions.map(
    ({ guess, spelling, cell }, index) =>
      `CASE WHEN ${isMisfit(guess, spelling, cell)} THEN ${cell} END AS m${index}`,
  );
  const answers = questions.map((_, index) => `[min(m${index}), max(m${index})] AS m${index}`);
  const [found] = await engine.all<Record<string, (string | null)[]>>(
    `SELECT ${answers.join(", ")} FROM (SELECT ${misfits.join(", ")} FROM ${rows})`,
  );

  const undecided = new Set(guesses.filter((guess) => guess.rival));
  let narrowed = false;
  questions.forEach(({ guess, spelling }, index) => {
    for (const cell of found?.[`m${index}`] ?? []) {
      if (cell === null) continue;
      guess.see(cell);
      if (spelling) guess.ruleOut(spelling, cell);
      undecided.delete(guess);
      narrowed = true;
    }
  });
  for (const guess of undecided) guess.giveUp();
  return narrowed;
}

/** Counts, and names by row, the values that do not fit a column's declared type. */
export async function findMisfits({ engine, rows, guesses }: TypedWrite, names: string[]): Promise<Misfit[]> {
  const failed = guesses.flatMap((guess, index) =>
    guess.misfit ? { guess, index, spelling: guess.misfit } : [],
  );
  if (failed.length === 0) return [];

  const answers = failed.map(({ guess, index, spelling }) => {
    const cell = storedColumn(index);
    const only = `FILTER (${isMisfit(guess, spelling, cell)})`;
    const example = `{'row': number::DOUBLE, 'value': left(${cell}, 100)}`;
    return `{'count': (count(*) ${only})::DOUBLE, 'examples': min_by(${example}, number, ${MISFITS_NAMED}) ${only}} AS m${index}`;
  });
  const [found] = await engine.all<Record<string, Pick<Misfit, "count" | "examples">>>(
    `SELECT ${answers.join(", ")} FROM (SELECT *, row_number() OVER () AS number FROM ${rows})`,
  );
  return failed.map(({ index, spelling }) => ({
    column: names[index] ?? "",
    type: spelling.type,
    count: found?.[`m${index}`]?.count ?? 0,
    examples: found?.[`m${index}`]?.examples ?? [],
  }));
}
