const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/**
 * Makes the edits that led from `base` to `mine` on `theirs` instead. A list gains and loses the items that either
 * side added or removed. Where both changed one value, mine stands.
 */
export function rebase<Value>(base: Value, mine: Value, theirs: Value): Value {
  if (isSame(mine, base)) return theirs;
  if (Array.isArray(base) && Array.isArray(mine) && Array.isArray(theirs)) {
    return rebaseList(base, mine, theirs) as Value;
  }
  if (!isRecord(base) || !isRecord(mine) || !isRecord(theirs)) return mine;
  const fields = Object.keys(theirs).map((name) => [name, rebase(base[name], mine[name], theirs[name])]);
  return Object.fromEntries(fields) as Value;
}

function rebaseList(base: unknown[], mine: unknown[], theirs: unknown[]): unknown[] {
  const has = (list: unknown[], item: unknown): boolean => list.some((other) => isSame(other, item));
  const kept = mine.filter((item) => has(theirs, item) || !has(base, item));
  const added = theirs.filter((item) => !has(base, item) && !has(mine, item));
  return [...kept, ...added];
}
