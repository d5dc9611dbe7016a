type Values = Record<string, unknown>;

/** For an audit entry: each value that differs, as it was and as it is. */
export function changedValues(before: Values, after: Values): Record<string, { from: unknown; to: unknown }> {
  const changes = Object.keys({ ...before, ...after })
    .map((name) => [name, { from: before[name] ?? null, to: after[name] ?? null }] as const)
    .filter(([, { from, to }]) => JSON.stringify(from) !== JSON.stringify(to));
  return Object.fromEntries(changes);
}
