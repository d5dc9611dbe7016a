import { isPublic } from "@/lib/catalog/dataset-status";
import { db, dialect, type Models, type Prisma, type Rows } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { sayStored } from "@/lib/messages/stored";
import { type Actor, scope } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import { DIRECT } from "@/lib/model/dataset/direct";
import { AppError } from "@/lib/model/errors";
import type { TableFilter, TableList } from "@/lib/model/table/admin";
import { TableProgress, TableState, type StepState, type TableView } from "@/lib/model/table/table";
import { tableEtag } from "./editable-table";
import { describeHeld } from "./held-version";
import { isOutstanding } from "./pipeline/queue";
import { chiefProblem, choicesOf, eventsOf, IN_STATE, problemsOf } from "./table-record";
import { showDictionaryReport, showProblem, summaryOf } from "./table-summary";

const WITH_DATASET = {
  dataset: {
    include: { latest: { select: { title: true } }, repository: { select: { name: true, protocol: true } } },
  },
} satisfies Prisma.DataTableInclude;

type TableRow = Prisma.DataTableGetPayload<{ include: typeof WITH_DATASET }>;

/** A table that stands alone belongs to no organisation, and so to administrators only. */
export function manageableBy(actor: Actor): Prisma.DataTableWhereInput {
  return can(actor, "table.manage") ? {} : { dataset: { repository: scope(actor, "table.manage") } };
}

export function noSuchTable(): AppError {
  return new AppError("not_found", message("datastore.notFound.table"));
}

export async function findTable(actor: Actor, id: string, models: Models = db): Promise<TableRow> {
  const table = await models.dataTable.findFirst({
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
  const problem = chiefProblem(problemsOf(table));
  const protocol = dataset?.repository.protocol;
  const isServed = !dataset || isPublic(dataset);
  return {
    ...summaryOf(table, protocol),
    dataset: dataset && {
      id: dataset.id,
      title: dataset.latest.title,
      repositoryId: dataset.repositoryId,
      repositoryName: dataset.repository.name,
      handMade: protocol === DIRECT,
    },
    served: isServed && table.current !== null,
    steps: {
      download: stepState(table, "download", table.downloadState),
      import: stepState(table, "import", importStateOf(table)),
      dictionary: stepState(table, "dictionary", table.dictionaryState),
    },
    cause: sayStored(table.cause),
    progress: parseJsonColumn(TableProgress, table.progress),
    problem: problem ? showProblem(problem) : null,
    held: describeHeld(table, protocol),
    choices: choicesOf(table),
    dictionaryReport: showDictionaryReport(table),
    checkedAt: table.checkedAt?.toISOString() ?? null,
    updatedAt: table.updatedAt.toISOString(),
    log: eventsOf(table).map(({ at, message }) => ({ at, message: say(message) })),
    etag: tableEtag(table),
  };
}

function importStateOf({ downloadState, importState, held }: Rows.DataTable): string {
  if (isOutstanding(downloadState)) return "waiting";
  return held && importState === "done" ? "held" : importState;
}

/** A step that is owed runs while a worker holds the table, and is not under way at all once it is set down. */
function stepState(table: Rows.DataTable, step: string, stored: string): StepState {
  if (!isOutstanding(stored)) return stored as StepState;
  if (table.step === null || table.step === "check") return "none";
  const running = isOutstanding(table.downloadState) ? "download" : table.step;
  return table.startedAt && running === step ? "running" : "waiting";
}
