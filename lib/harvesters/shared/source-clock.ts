import type { ResponseHead } from "../../http/types";

/** The source's own time, by which the next run asks what has changed. */
export function clockOf({ headers }: ResponseHead): Date | undefined {
  const time = new Date(headers.get("date") ?? "");
  return Number.isNaN(time.getTime()) ? undefined : time;
}
