import { expressionBuilder } from "kysely";
import type { Rows, Tables } from "@/lib/db";
import type { Condition } from "@/lib/db/expressions";
import type { DatasetStatus } from "@/lib/model/dataset/dataset";

// Each status is defined once, as a filter that Prisma takes as it is. `inSql` gives it to Kysely, and
// `meets` tests a row in memory.

type Column = "publishedRevisionId" | "pendingAt" | "heldAt" | "withdrawnAt" | "takenDownAt";
type StatusFilter = Partial<Record<Column, null | typeof SET>>;

const SET = { not: null } as const;

/** Neither withdrawn nor taken down. It may never have been published. */
export const IS_LIVE = { withdrawnAt: null, takenDownAt: null } satisfies StatusFilter;
/** Visitors may see it. */
export const IS_PUBLIC = { ...IS_LIVE, publishedRevisionId: SET } satisfies StatusFilter;
/** Its latest revision waits for a verdict. */
export const IS_PENDING = { ...IS_LIVE, pendingAt: SET } satisfies StatusFilter;
/** Its withdrawal waits for an administrator. */
export const IS_HELD = { ...IS_LIVE, heldAt: SET } satisfies StatusFilter;

const testsOf = (filter: StatusFilter): [Column, unknown][] => Object.entries(filter) as [Column, unknown][];

/** For a query that has the table Dataset under its own name. */
export function inSql(filter: StatusFilter): Condition {
  const eb = expressionBuilder<Tables, "Dataset">();
  return eb.and(
    testsOf(filter).map(([column, test]) =>
      // Few datasets wait, but for IS NOT NULL SQLite reads them all, and for a comparison it takes the index.
      test && (column === "pendingAt" || column === "heldAt")
        ? eb(`Dataset.${column}`, ">=", new Date(0))
        : eb(`Dataset.${column}`, test ? "is not" : "is", null),
    ),
  );
}

function meets<Of extends StatusFilter>(
  filter: Of,
): (dataset: Pick<Rows.Dataset, keyof Of & Column>) => boolean {
  const tests = testsOf(filter) as [keyof Of & Column, unknown][];
  return (dataset) => tests.every(([column, test]) => (dataset[column] === null) === (test === null));
}

export const isLive = meets(IS_LIVE);
export const isPublic = meets(IS_PUBLIC);
export const isPending = meets(IS_PENDING);

export function statusOf(dataset: Pick<Rows.Dataset, Exclude<Column, "heldAt">>): DatasetStatus {
  if (!isLive(dataset)) return "withdrawn";
  if (isPublic(dataset)) return "published";
  return isPending(dataset) ? "pending" : "rejected";
}
