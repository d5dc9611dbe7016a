import { withQuery } from "@/lib/client/api";

export const NO_FILTER = { repositoryId: "", protocol: "", status: "", with: "", from: "", to: "" };
export type Filter = typeof NO_FILTER;

/** Builds the link to the rows behind a figure. */
export type RowsLink = (narrower?: Partial<Filter>) => string;

export function rowsLink(filter: Filter): RowsLink {
  return (narrower) => `${withQuery("/history", { ...filter, ...narrower })}#runs`;
}
