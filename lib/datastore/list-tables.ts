import { db, dialect, type Prisma, type Rows } from "@/lib/db";
import { ownedBy, type Actor } from "@/lib/model/actor";
import { DIRECT } from "@/lib/model/direct";
import { AppError } from "@/lib/model/errors";
import { TableState, type StepState, type TableView } from "@/lib/model/table";
import type { TableFilter, TableList } from "@/lib/model/table-admin";
import { isOwed } from "./pipeline/queue";
import { IN_STATE, parseJson, problemsOf, summaryOf } from "./table-record";

const WITH_DATASET = {
  dataset: {
    include: { latest: { select: { title: true } }, repository: { select: { name: true, protocol: true } } },
  },
} satisfies Prisma.DataTableInclude;

type TableRow = Prisma.DataTableGetPayload<{ include: typeof WITH_DATASET }>;

/** A table that stands alone belongs to no organisation, and so to administrators only. */
export function manageableBy(actor: Actor): Prisma.DataTableWhereInput {
  return actor.role === "admin" ? {} : { dataset: { repository: ownedBy(actor) } };
}

export function noSuchTable(): AppError {
  return new AppError("not_found", "That table does not exist.");
}

export async function findTable(actor: Actor, id: string): Promise<TableRow> {
  const table = await db.dataTable.findFirst({
    where: { id, ...manageableBy(actor) },
    include: WITH_DATASET,
  });
  if (!table) throw noSuchTable();
  return table;
}

export async function getTable(actor: Actor, { id }: { id: string }): Promise<TableView> {
  return viewOf(await findTable(actor, id));
}

/** Newest first. */
export async function listTables(actor: Actor, filter: TableFilter): Promise<TableList> {
  const matching = [manageableBy(actor), ...conditionsOf(filter)];
  const [rows, ...numbers] = await Promise.all([
    db.dataTable.findMany({
      where: { AND: [...matching, filter.state ? IN_STATE[filter.state] : {}] },
      include: WITH_DATASET,
      orderBy: { id: "desc" },
      take: filter.limit,
      skip: filter.offset,
    }),
    ...TableState.options.map((state) =>
      db.dataTable.count({ where: { AND: [...matching, IN_STATE[state]] } }),
    ),
  ]);
  const entries = TableState.options.map((state, index) => [state, numbers[index]]);
  const counts = Object.fromEntries(entries) as TableList["counts"];
  const total = filter.state ? counts[filter.state] : numbers.reduce((sum, count) => sum + count, 0);
  return { items: rows.map(viewOf), total, counts };
}

export function conditionsOf(filter: Partial<TableFilter>): Prisma.DataTableWhereInput[] {
  const { q, repositoryId, datasetId, problem } = filter;
  // SQLite ignores letter case by itself, and its client has no `mode`.
  const holds = { contains: q?.trim(), ...(dialect().provider === "postgresql" && { mode: "insensitive" }) };
  return [
    q ? { OR: [{ title: holds }, { url: holds }, { dataset: { latest: { title: holds } } }] } : {},
    repositoryId || datasetId ? { dataset: { repositoryId, id: datasetId } } : {},
    problem ? { problemCode: problem } : {},
  ];
}

function viewOf(table: TableRow): TableView {
  const { dataset } = table;
  const problems = problemsOf(table);
  const isPublic =
    !dataset || (dataset.publishedRevisionId !== null && !dataset.withdrawnAt && !dataset.takenDownAt);
  return {
    ...summaryOf(table),
    dataset: dataset && {
      id: dataset.id,
      title: dataset.latest.title,
      repositoryId: dataset.repositoryId,
      repositoryName: dataset.repository.name,
      handMade: dataset.repository.protocol === DIRECT,
    },
    served: isPublic && table.current !== null,
    steps: {
      download: stepState(table, "download", table.downloadState),
      import: stepState(table, "import", table.importState),
      dictionary: stepState(table, "dictionary", table.dictionaryState),
    },
    cause: table.cause,
    progress: parseJson(table.progress),
    problem: problems.download ?? problems.import ?? null,
    choices: parseJson(table.choices) ?? {},
    dictionaryReport: parseJson(table.dictionaryReport),
    checkedAt: table.checkedAt?.toISOString() ?? null,
    updatedAt: table.updatedAt.toISOString(),
    log: parseJson(table.log) ?? [],
  };
}

/** A step that is owed runs while a worker holds the table, and is not under way at all once it is set down. */
function stepState(table: Rows.DataTable, step: string, stored: string): StepState {
  if (!isOwed(stored)) return stored as StepState;
  if (table.step === null || table.step === "check") return "none";
  const running = isOwed(table.downloadState) ? "download" : table.step;
  return table.leaseExpiresAt && running === step ? "running" : "waiting";
}
