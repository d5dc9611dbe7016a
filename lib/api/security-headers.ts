/** Set by proxy.ts, since a server component cannot otherwise learn which address was asked for. */
export const PAGE_PATH_HEADER = "x-page-path";
