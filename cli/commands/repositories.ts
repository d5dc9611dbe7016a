import { type Command, Option } from "commander";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { everyItem } from "@/lib/model/every-item";
import { plural } from "@/lib/model/job/count-words";
import type { RepositoryView, RunSummary } from "@/lib/model/repository/repository";
import { type OutputOptions, subcommand } from "../command";
import { printList, printOne, tell } from "../output";
import { repositoryAction } from "./repository-action";
import { addRepositoryFileCommands } from "./repository-files";
import { addSettingOptions, type SettingOptions, toSettings } from "./repository-settings";

const model = () => import("@/lib/model/repository/repository");

export function addRepositoryCommands(program: Command): void {
  const repository = program.command("repository").description("register and manage the catalogs to harvest");
  const command = (usage: string, description: string): Command => subcommand(repository, usage, description);

  addSettingOptions(command("add <url>", "register a repository; without --protocol, detect it"))
    .option("--organisation <name>", "who owns it")
    .action(repositoryAction(add));
  command("list", "list repositories")
    .option("--status <status>", "healthy, held, failed, pending, paused, deleted and so on")
    .option("--protocol <protocol>", "only this protocol")
    .action(repositoryAction(list));
  command("show <id>", "show a repository's settings and health").action(repositoryAction(show));
  addSettingOptions(command("edit <id>", "change the settings that are given"))
    .option("--url <url>", "its new address")
    .action(repositoryAction(edit));
  command("pause <id>", "stop scheduled harvests").action(repositoryAction(setPaused(true)));
  command("resume <id>", "start scheduled harvests again").action(repositoryAction(setPaused(false)));
  command("reject <id>", "refuse to harvest a repository")
    .requiredOption("--reason <text>", "what its publisher is told")
    .action(repositoryAction(reject));
  command("transfer <id> <organisation>", "give a repository to the organisation of that name").action(
    repositoryAction(transfer),
  );
  command("delete <id>", "delete a repository; its history and datasets stay")
    .addOption(
      new Option("--datasets <fate>", "decide about its datasets, now or later").choices([
        "keep",
        "withdraw",
      ]),
    )
    .action(repositoryAction(remove));
  command("restore <id>", "bring back a deleted repository and its datasets").action(
    repositoryAction(restore),
  );
  command("quality <id>", "report on the quality of its metadata").action(repositoryAction(quality));
  addRepositoryFileCommands(repository);
}

function report(options: OutputOptions, verb: string, view: RepositoryView): Promise<void> {
  return printOne(options, view, `${verb} ${view.name} (${view.id}).`);
}

async function add(url: string, options: SettingOptions & { organisation?: string }): Promise<void> {
  const { createRepository } = await import("@/lib/repositories/change/create-repository");
  const input = (await model()).NewRepository.parse({ ...(await toSettings(options)), url });
  const view = await createRepository(COMMAND_LINE, { ...input, organisation: options.organisation });
  const next = `Run its first harvest with: harvest-manager harvest ${view.id}`;
  await printOne(options, view, `Registered ${view.name} (${view.protocol} at ${view.url}).\n${next}`);
  for (const { id, name, organisationName } of view.copies)
    tell(`${organisationName} has the same source, as ${name} (${id}).`);
}

async function list(options: OutputOptions): Promise<void> {
  const { listRepositories } = await import("@/lib/repositories/read/list-repositories");
  const query = (await model()).RepositoryQuery.parse(options);
  const repositories = everyItem((page) => listRepositories(COMMAND_LINE, { ...query, ...page }));
  await printList(options, repositories, {
    Id: (view) => view.id,
    Name: (view) => view.name,
    Protocol: (view) => view.protocol,
    Status: (view) => view.status,
    Datasets: (view) => view.datasets,
    Held: (view) => view.held || "",
    "Last success": (view) => view.lastSuccessAt,
  });
}

async function show(id: string, options: OutputOptions): Promise<void> {
  const { getRepository } = await import("@/lib/repositories/read/list-repositories");
  const view = await getRepository(COMMAND_LINE, { id });
  const recentRuns = view.recentRuns.map(describeRun).join(", ");
  const copies = view.copies.map(({ name, organisationName }) => `${name} (${organisationName})`).join(", ");
  const lines = Object.entries({ ...view, etag: null, recentRuns, copies })
    .filter(([, value]) => value !== null && value !== "")
    .map(([name, value]) => `${name.padEnd(17)}${typeof value === "object" ? JSON.stringify(value) : value}`);
  await printOne(options, view, lines.join("\n"));
  if (view.held > 0) {
    const listing = `harvest-manager dataset list --repository ${id} --waiting held`;
    tell(`${plural(view.held, "withdrawal is", "withdrawals are")} held. See which with: ${listing}`);
  }
}

function describeRun({ status, reimport, undone }: RunSummary): string {
  return `${reimport ? "re-import " : ""}${undone ? "undone" : status}`;
}

async function edit(id: string, options: SettingOptions): Promise<void> {
  const { updateRepository } = await import("@/lib/repositories/change/update-repository");
  const change = (await model()).RepositoryChange.parse({ ...(await toSettings(options)), id });
  await report(options, "Saved", await updateRepository(COMMAND_LINE, change));
}

function setPaused(paused: boolean) {
  return async (id: string, options: OutputOptions): Promise<void> => {
    const { updateRepository } = await import("@/lib/repositories/change/update-repository");
    await report(
      options,
      paused ? "Paused" : "Resumed",
      await updateRepository(COMMAND_LINE, { id, paused }),
    );
  };
}

async function reject(id: string, options: OutputOptions): Promise<void> {
  const { rejectRepository } = await import("@/lib/repositories/change/reject-repository");
  const input = (await model()).RejectRepository.parse({ ...options, id });
  await report(options, "Rejected", await rejectRepository(COMMAND_LINE, input));
}

async function transfer(id: string, organisation: string, options: OutputOptions): Promise<void> {
  const { transferRepository } = await import("@/lib/repositories/change/transfer-repository");
  const { existingOrganisation } = await import("@/lib/accounts/choose-organisation");
  const organisationId = await existingOrganisation(COMMAND_LINE, "repository.transfer", organisation);
  await report(options, "Transferred", await transferRepository(COMMAND_LINE, { id, organisationId }));
}

async function remove(
  id: string,
  options: OutputOptions & { datasets?: "keep" | "withdraw" },
): Promise<void> {
  const { deleteRepository } = await import("@/lib/repositories/change/delete-repository");
  const { getRepository } = await import("@/lib/repositories/read/list-repositories");
  const { settleDatasets } = await import("@/lib/repositories/change/settle-datasets");
  await deleteRepository(COMMAND_LINE, { id });
  if (options.datasets)
    await settleDatasets(COMMAND_LINE, { id, fate: options.datasets === "keep" ? "kept" : "withdrawn" });
  await report(options, "Deleted", await getRepository(COMMAND_LINE, { id }));
}

async function restore(id: string, options: OutputOptions): Promise<void> {
  const { restoreRepository } = await import("@/lib/repositories/change/restore-repository");
  await report(options, "Restored", await restoreRepository(COMMAND_LINE, { id }));
}

async function quality(id: string, options: OutputOptions): Promise<void> {
  const { qualityReport } = await import("@/lib/repositories/read/quality-report");
  const result = await qualityReport(COMMAND_LINE, { id });
  const gaps = result.checks
    .filter(({ failing }) => failing > 0)
    .map(({ gap, failing }) => `${gap}: ${failing}`);
  const score =
    result.score === null
      ? "It has no datasets."
      : `Score ${result.score} of 100 over ${plural(result.datasets, "dataset")}.`;
  await printOne(options, result, [score, ...gaps].join("\n"));
}
