import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";

/** `[SELECT a,b FROM id][WHERE a = "x" AND b = "y"][ORDER BY a,b ASC][LIMIT 10 OFFSET 20];` */
export interface BracketQuery {
  tableId: string;
  select: "*" | "count" | string[];
  where: { column: string; value: string }[];
  sorts: { column: string; descending: boolean }[];
  limit?: number;
  offset?: number;
}

const NAME = String.raw`[\p{L}\p{M}\p{N}_-]+`;
const NAMES = String.raw`${NAME}(?:\s*,\s*${NAME})*`;
const TEST = String.raw`(${NAME})\s*=\s*"([^"]*)"`;

const CLAUSES = {
  select: String.raw`SELECT\s+(\*|COUNT\(\*\)|${NAMES})\s+FROM\s+(${NAME})`,
  where: String.raw`WHERE\s+(${TEST}(?:\s+AND\s+${TEST})*)`,
  order: String.raw`ORDER\s+BY\s+(${NAMES})(?:\s+(ASC|DESC))?`,
  limit: String.raw`LIMIT\s+(\d{1,15})(?:\s+OFFSET\s+(\d{1,15}))?`,
};

export function parseBracketQuery(text: string): BracketQuery {
  let rest = text.trim();
  const take = (clause: keyof typeof CLAUSES): (string | undefined)[] => {
    const [whole = "", ...parts] =
      new RegExp(String.raw`^\[\s*${CLAUSES[clause]}\s*\]\s*`, "iu").exec(rest) ?? [];
    rest = rest.slice(whole.length);
    return parts;
  };

  const [selected, tableId] = take("select");
  if (!selected || !tableId) throw new AppError("invalid", message("queries.dkan.sqlStart"));
  const [tests = ""] = take("where");
  const [sorted, direction] = take("order");
  const [limit, offset] = take("limit").map((digits) => (digits === undefined ? undefined : Number(digits)));
  if (rest !== "" && rest !== ";") {
    const expected = '[WHERE a = "x" AND b = "y"][ORDER BY a,b DESC][LIMIT 10 OFFSET 20]';
    throw new AppError(
      "invalid",
      message("queries.dkan.sqlUnreadable", { rest: rest.slice(0, 60), expected }),
    );
  }

  const names = (list?: string): string[] => list?.split(/\s*,\s*/) ?? [];
  return {
    tableId,
    select: selected === "*" ? "*" : selected.endsWith("(*)") ? "count" : names(selected),
    where: [...tests.matchAll(new RegExp(TEST, "gu"))].map(([, column = "", value = ""]) => ({
      column,
      value,
    })),
    sorts: names(sorted).map((column) => ({ column, descending: direction?.toUpperCase() === "DESC" })),
    limit,
    offset,
  };
}
