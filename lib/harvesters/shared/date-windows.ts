/** Elasticsearch pages and counts no further than this, unless it is told to. */
export const SEARCH_WINDOW = 10_000;

export const SECOND = 1000;
export const DAY = 86_400 * SECOND;

/** In epoch milliseconds, with `from` and without `until`. An open end leaves no record out, however odd its date. */
export interface DateWindow {
  from?: number;
  until?: number;
}

/** Cuts a window in two at a whole `unit`: at `wanted` if that lies inside, else in the middle. */
export function halves(window: DateWindow, unit: number, wanted = NaN): [DateWindow, DateWindow] | undefined {
  const { from = 0, until = Date.now() + 2 * DAY } = window;
  const middle = [wanted, (from + until) / 2]
    .map((time) => Math.floor(time / unit) * unit)
    .find((time) => time > from && time < until);
  return middle === undefined
    ? undefined
    : [
        { ...window, until: middle },
        { ...window, from: middle },
      ];
}

export const asDay = (time: number): string => new Date(time).toISOString().slice(0, 10);
export const asSecond = (time: number): string => `${new Date(time).toISOString().slice(0, 19)}Z`;
