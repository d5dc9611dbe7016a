import type { Command } from "commander";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { subcommand, withDatabase, type OutputOptions } from "../command";
import { describeJob, describeKind, describeRecords, reportJob } from "../job-report";
import { printList, printOne, tell } from "../output";

interface RunOptions extends OutputOptions {
  full?: boolean;
  dryRun?: boolean;
}

const withDryRun = (command: Command): Command =>
  command.option("--dry-run", "report what would change, and change nothing");
const withModes = (command: Command): Command =>
  withDryRun(command).option("--full", "read and import every record, not just what changed");

export function addJobCommands(program: Command): void {
  withModes(
    subcommand(program, "harvest <repository-id>", "harvest a repository now, in the foreground"),
  ).action(withDatabase((id: string, options: RunOptions) => runInForeground(id, options, false)));
  withDryRun(
    subcommand(
      program,
      "reimport <repository-id>",
      "map the stored originals again, without contacting the source",
    ),
  ).action(withDatabase((id: string, options: RunOptions) => runInForeground(id, options, true)));

  const job = program.command("job").description("queue, follow, cancel and undo harvests");

  withModes(subcommand(job, "queue <repository-id>", "queue a harvest for a worker")).action(
    withDatabase(async (repositoryId: string, options: RunOptions) => {
      const { queueHarvest } = await import("@/lib/jobs/queue-harvest");
      const queued = await queueHarvest(COMMAND_LINE, {
        repositoryId,
        mode: options.full ? "full" : "regular",
        dryRun: options.dryRun,
      });
      await printOne(
        options,
        queued,
        `Queued a ${describeKind(queued)} of ${queued.repositoryName} as job ${queued.id}.`,
      );
    }),
  );

  subcommand(job, "list", "list jobs, newest first")
    .option("--repository <id>", "only this repository's")
    .option("--status <status>", "queued, running, succeeded, partial, failed or cancelled")
    .option("--limit <number>", "how many, up to 1000", "50")
    .action(
      withDatabase(async (options: OutputOptions & { repository?: string }) => {
        const [{ listJobs }, { ListJobs }] = await Promise.all([
          import("@/lib/harvest/jobs/list-jobs"),
          import("@/lib/model/job/job"),
        ]);
        const { items } = await listJobs(
          COMMAND_LINE,
          ListJobs.parse({ ...options, repositoryId: options.repository }),
        );
        await printList(options, items, {
          Job: (item) => item.id,
          Repository: (item) => item.repositoryName,
          Kind: describeKind,
          Status: (item) => item.status,
          Queued: (item) => item.queuedAt.slice(0, 19).replace("T", " "),
          Records: describeRecords,
        });
      }),
    );

  subcommand(job, "report <job-id>", "show a job's counts, errors, skip reasons and log").action(
    withDatabase(async (id: string, options: OutputOptions) => {
      const detail = await (await import("@/lib/harvest/jobs/get-job")).getJob(COMMAND_LINE, { id });
      await printOne(options, detail, reportJob(detail));
    }),
  );

  subcommand(job, "cancel <job-id>", "cancel a queued or running job").action(
    withDatabase(async (id: string, options: OutputOptions) => {
      const cancelled = await (await import("@/lib/jobs/cancel-job")).cancelJob(COMMAND_LINE, { id });
      await printOne(options, cancelled, describeJob(cancelled));
    }),
  );

  subcommand(job, "undo <job-id>", "undo a repository's latest run and pause its schedule").action(
    withDatabase(async (id: string, options: OutputOptions) => {
      const undone = await (await import("@/lib/harvest/jobs/undo-job")).undoJob(COMMAND_LINE, { id });
      await printOne(options, undone, `Undid that run. ${undone.repositoryName} is now paused.`);
    }),
  );
}

async function runInForeground(repositoryId: string, options: RunOptions, reimport: boolean): Promise<void> {
  const [{ harvestInForeground }, { getJob }, { cancelJob }, { withProgress }] = await Promise.all([
    import("@/lib/harvest/harvest-in-foreground"),
    import("@/lib/harvest/jobs/get-job"),
    import("@/lib/jobs/cancel-job"),
    import("../progress"),
  ]);

  let id: string | undefined;
  const onJob = (jobId: string, alreadyLive: boolean): void => {
    id = jobId;
    if (alreadyLive) return tell(`Job ${jobId} is already queued or running, so it comes first.`);
    process.once("SIGINT", () => void cancelJob(COMMAND_LINE, { id: jobId }).catch(() => {}));
  };
  const ended = await withProgress(
    async () => {
      const job = id ? await getJob(COMMAND_LINE, { id }) : undefined;
      return job && { done: job.processed, total: job.total, detail: describeRecords(job) };
    },
    harvestInForeground(
      COMMAND_LINE,
      { repositoryId, mode: options.full ? "full" : "regular", dryRun: options.dryRun, reimport },
      { onJob },
    ),
  );

  const detail = await getJob(COMMAND_LINE, ended);
  await printOne(options, detail, reportJob({ ...detail, log: [] }));
  if (ended.status === "succeeded") return;
  if (options.json) tell(ended.error ?? "The job was cancelled.");
  process.exitCode = 1;
}
