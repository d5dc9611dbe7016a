import type { Command } from "commander";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import type { DecisionAction } from "@/lib/model/dataset/review";
import { plural } from "@/lib/model/job/count-words";
import { subcommand, withDatabase, type OutputOptions } from "../command";
import { printList, printOne } from "../output";

interface Scope extends OutputOptions {
  repository?: string;
}

const DECISIONS: Record<DecisionAction, [description: string, done: string]> = {
  approve: ["approve new or changed datasets", "Approved"],
  reject: ["reject new or changed datasets", "Rejected"],
  "confirm-withdrawal": ["withdraw datasets whose withdrawal is held", "Withdrew"],
  "dismiss-withdrawal": ["keep datasets whose withdrawal is held", "Kept"],
};

export function addDatasetCommands(program: Command): void {
  const dataset = program.command("dataset").description("list, approve and export datasets");

  subcommand(dataset, "list", "list datasets of any status")
    .option("--repository <id>", "only this repository's")
    .option("--status <status>", "pending, published, rejected or withdrawn")
    .option("--waiting <what>", "only one tab of the inbox: new, changed, held or rejected")
    .action(
      withDatabase(async (options: Scope) => {
        const { allStaffDatasets } = await import("@/lib/review/staff-datasets");
        const { DatasetFilter } = await import("@/lib/model/dataset/review");
        const filter = DatasetFilter.parse({ ...options, repositoryId: options.repository });
        await printList(options, allStaffDatasets(COMMAND_LINE, filter), {
          Dataset: (item) => item.id,
          "Remote id": (item) => item.remoteId.slice(0, 50),
          Title: (item) => item.title.slice(0, 60),
          Status: (item) =>
            `${item.status}${item.pending === "changed" ? ", change waits" : ""}${item.held ? ", withdrawal held" : ""}`,
        });
      }),
    );

  for (const [action, [description, done]] of Object.entries(DECISIONS)) {
    subcommand(dataset, `${action} [dataset-ids...]`, description)
      .option("--repository <id>", "all that wait in this repository")
      .option("--reason <text>", "a reason, which the publisher sees")
      .action(
        withDatabase((ids: string[], options: Scope) =>
          decideAll(action as DecisionAction, done, ids, options),
        ),
      );
  }

  subcommand(dataset, "takedown <dataset-id>", "remove a dataset for good")
    .requiredOption("--reason <text>", "a reason for the audit log")
    .option("--erase", "also erase its revisions, originals and tables")
    .option("--keep-copies", "leave its copies in other repositories as they are")
    .action(
      withDatabase(async (id: string, options: OutputOptions & { keepCopies?: boolean }) => {
        const [{ takeDown }, { TakeDown }] = await Promise.all([
          import("@/lib/review/take-down"),
          import("@/lib/model/dataset/review"),
        ]);
        const input = TakeDown.parse({ ...options, id, copies: options.keepCopies ? [] : undefined });
        const dataset = await takeDown(COMMAND_LINE, input);
        const copies = dataset.copies.map((copy) => `, and its copy ${copy.id} in ${copy.repositoryName}`);
        await printOne(options, dataset, `Took the dataset down${copies.join("")}.`);
      }),
    );

  subcommand(
    dataset,
    "originals <repository-id> <folder>",
    "write a repository's original records to a folder",
  ).action(
    withDatabase(async (id: string, folder: string, options: OutputOptions) => {
      const written = await (await import("@/lib/harvest/export-originals")).exportOriginals(id, folder);
      await printOne(options, { written, folder }, `Wrote ${plural(written, "record")} to ${folder}.`);
    }),
  );
}

async function decideAll(action: DecisionAction, verb: string, ids: string[], options: Scope): Promise<void> {
  const [{ decide, getDecision }, { carryOut }, { Decide }, { withProgress }] = await Promise.all([
    import("@/lib/review/decide"),
    import("@/lib/review/carry-out"),
    import("@/lib/model/dataset/review"),
    import("../progress"),
  ]);
  if (ids.length === 0 && !options.repository) throw new Error("Name some datasets, or give --repository.");

  const input = Decide.parse({
    ...options,
    repositoryId: options.repository,
    ids: ids.length ? ids : undefined,
  });
  const { id } = await decide(COMMAND_LINE, action, input);
  await withProgress(() => getDecision(COMMAND_LINE, { id }), carryOut(id));
  const decision = await getDecision(COMMAND_LINE, { id });
  await printOne(options, decision, `${verb} ${plural(decision.changed, "dataset")}.`);
}
