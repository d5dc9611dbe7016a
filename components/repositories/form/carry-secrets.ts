/**
 * Detection answers with URLs that hold no secret. This puts what it took out of `pasted`, leaving
 * `stripped`, onto an endpoint at the same origin, so that saving still stores it.
 */
export function carrySecrets(pasted: string, stripped: string, endpoint: string): string {
  const clean = new URL(stripped);
  const target = new URL(endpoint);
  const typed = pasted.includes("://") ? pasted.trim() : `https://${pasted.trim()}`;
  if (clean.origin !== target.origin || !URL.canParse(typed)) return endpoint;

  const { username, password, searchParams } = new URL(typed);
  const keys = [...searchParams].filter(([name]) => !clean.searchParams.has(name));
  if (!username && !password && keys.length === 0) return endpoint;

  for (const [name, value] of keys) target.searchParams.set(name, value);
  return Object.assign(target, { username, password }).href;
}
