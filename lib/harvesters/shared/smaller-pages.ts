import { withQuery } from "../../http/query";
import type { RequestOptions } from "../../http/types";
import { SourceError } from "../../model/errors";

const SHRINK_BY = 5;
const SIZE_PARAMETERS = ["limit", "$top", "page_size"];

/** Gateways and application servers give up on a slow reply before we do, with a status or by hanging up. */
export function isTooHeavy(error: unknown): error is SourceError {
  if (!(error instanceof SourceError)) return false;
  // A time-out with a cause is the socket's, from before anything was asked.
  const isSlow = error.code === "timeout" && !error.cause;
  return (
    isSlow || ["too-large", "cut-short"].includes(error.code) || [413, 502, 504].includes(error.status ?? 0)
  );
}

/** Makes a request, and then ever lighter ones while they prove too heavy. `lighter` says if there is another. */
async function untilLightEnough<Result>(
  request: (options: RequestOptions) => Promise<Result>,
  lighter: () => boolean,
): Promise<Result> {
  // The first was tried several times. If the source is simply down, the others need not show that again.
  for (let options = {}; ; options = { retries: 1 }) {
    try {
      return await request(options);
    } catch (error) {
      if (!isTooHeavy(error) || !lighter()) throw error;
    }
  }
}

/** How many records to ask for at once. It shrinks, for the rest of the run, when a page is too heavy. */
export class PageSize {
  constructor(public value: number) {}

  /** `most` is for a page that should be shorter than usual. */
  ask<Result>(
    request: (size: number, options: RequestOptions) => Promise<Result>,
    most = Infinity,
  ): Promise<Result> {
    const size = (): number => Math.min(this.value, most);
    return untilLightEnough(
      (options) => request(size(), options),
      () => size() > 1 && Boolean((this.value = Math.ceil(size() / SHRINK_BY))),
    );
  }
}

/** The same for a page whose size is in its address, which the source's next links then carry on. */
export function loadPage<Result>(
  address: string,
  load: (url: string, options: RequestOptions) => Promise<Result>,
): Promise<Result> {
  let url: string | undefined = address;
  return untilLightEnough(
    (options) => load(url ?? address, options),
    () => Boolean((url &&= smallerPage(url))),
  );
}

function smallerPage(url: string): string | undefined {
  const query = new URL(url).searchParams;
  const name = SIZE_PARAMETERS.find((each) => Number(query.get(each)) > 1);
  if (!name) return undefined;

  const size = Number(query.get(name));
  const before = (Number(query.get("page") ?? 1) - 1) * size;
  let smaller = Math.ceil(size / SHRINK_BY);
  if (before === 0) return withQuery(url, { [name]: smaller }).href;
  // A numbered page must begin with the same record. One that is named by a token cannot be made to.
  if (!Number.isInteger(before) || before < 0) return undefined;
  while (before % smaller !== 0) smaller--;
  return withQuery(url, { [name]: smaller, page: before / smaller + 1 }).href;
}
