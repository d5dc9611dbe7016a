import { z } from "zod";
import { parseJson } from "../../http/parse-json";
import { getObject } from "../shared/json-document";
import { isRecent } from "../shared/ongoing";
import type { Context } from "./list-datasets";
import { infoUrl, type Row, rowsOf } from "./tables";

export interface Variable {
  name: string;
  /** "dimension" or "variable". */
  role?: string;
  type?: string;
  /** A dimension's length and spacing, or a variable's dimensions. */
  shape?: string;
  attributes: Row;
}

export interface ErddapDataset {
  /** Its identifier, who may read it, and its links. */
  listed: Row;
  /** In ACDD's and CF's words. */
  attributes: Row;
  variables: Variable[];
  /** Its data had reached the present when it was read. */
  isOngoing?: true;
}

const ListedRow = z.record(z.string(), z.string());
/** Of these, a visitor is told only what the list says. */
const CLOSED = ["log in", "no"];

export async function readDataset(ref: string, { http, url }: Context): Promise<ErddapDataset> {
  const { title, summary, institution, ...listed } = ListedRow.parse(parseJson(ref));
  if (CLOSED.includes(listed.accessible ?? ""))
    return { listed, attributes: { title, summary, institution }, variables: [] };

  const { body, sourceTime } = await getObject(http, infoUrl(url, listed.datasetid ?? "", "json"));
  const rows = new Map<string, Row[]>();
  for (const row of rowsOf(body, "attributename")) {
    const { variablename = "" } = row;
    if (!rows.get(variablename)?.push(row)) rows.set(variablename, [row]);
  }
  const attributes: Row = { title, summary, institution, ...attributesIn(rows.get("NC_GLOBAL") ?? []) };
  rows.delete("NC_GLOBAL");
  return {
    listed,
    attributes,
    variables: [...rows].map(([name, own]) => {
      const head = own.find((row) => !row.attributename);
      return {
        name,
        role: head?.rowtype,
        type: head?.datatype,
        shape: head?.value,
        attributes: attributesIn(own),
      };
    }),
    isOngoing: isRecent(attributes.time_coverage_end, sourceTime) || undefined,
  };
}

const attributesIn = (rows: Row[]): Row =>
  Object.fromEntries(
    rows.flatMap(({ attributename, value }) => (attributename ? [[attributename, value]] : [])),
  );
