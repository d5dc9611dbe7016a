import type { Messages } from "next-intl";
import { ApiError } from "./api";
import type { Translate } from "./translate";

/** A failure found where there is no `t`. It is put into words when it is shown. */
export class Problem extends Error {
  constructor(readonly code: Exclude<keyof Messages["problems"], "status">) {
    super(code);
  }
}

/** Any error as a sentence to show. */
export function explain(t: Translate, error: Error): string {
  if (error instanceof Problem) return t(`problems.${error.code}`);
  if (error.message || !(error instanceof ApiError)) return error.message;
  return error.status === 0
    ? t("problems.unreachable")
    : t("problems.status", { status: String(error.status) });
}
