/** What an address narrows a site to. InvenioRDM itself always lies at its host's root. */
export interface Scope {
  origin: string;
  community?: string;
  query?: string;
}

export function scopeOf(address: string | URL): Scope {
  const { origin, pathname, searchParams } = new URL(address);
  const inPath = /^(?:\/api)?\/communities\/([\w.-]+)/.exec(pathname)?.[1];
  const query = searchParams.get("q")?.trim();
  return {
    origin,
    // Zenodo's own `communities` lists everything when it does not know the name. The path gives a 404.
    community: inPath ?? (encodeURIComponent(searchParams.get("communities") ?? "") || undefined),
    query:
      query && query !== "*" && !/^(?:\/api)?\/communities(?:-search)?\/?$/.test(pathname)
        ? query
        : undefined,
  };
}

export const isUnscoped = ({ origin, community, query }: Scope): boolean =>
  /[/.]zenodo\.org$/.test(origin) && !community && !query;

export const searchUrlOf = ({ origin, community }: Scope): string =>
  community ? `${origin}/api/communities/${community}/records` : `${origin}/api/records`;

/** Where people see the same records. */
export function pageOf({ origin, community, query }: Scope): string {
  const search = query ? `?q=${encodeURIComponent(query)}` : "";
  return community
    ? `${origin}/communities/${community}${search}`
    : query
      ? `${origin}/search${search}`
      : origin;
}
