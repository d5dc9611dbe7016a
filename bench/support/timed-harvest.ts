import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import type { JobView } from "@/lib/model/job/job";
import { runCli } from "@/test/support/cli";
import { peakMegabytes, REPORT_PEAK_MEMORY } from "@/test/support/peak-memory";

export interface Timed {
  job: JobView;
  /** From starting the command to its exit. */
  seconds: number;
  jobSeconds: number;
  peakMb: number;
  /** The longest that its event loop was blocked. */
  stallSeconds: number;
}

/** Runs the `harvest` command as a user would. */
export async function timedHarvest({ id }: { id: string }, ...flags: string[]): Promise<Timed> {
  const start = performance.now();
  const { code, stdout, stderr } = await runCli(["harvest", id, "--json", ...flags], REPORT_PEAK_MEMORY);
  const seconds = (performance.now() - start) / 1000;
  if (code !== 0) throw new Error(`The harvest failed: ${stderr}`);
  const job = JSON.parse(stdout) as JobView;
  return {
    job,
    seconds,
    jobSeconds: (job.durationMs ?? 0) / 1000,
    peakMb: peakMegabytes(stderr),
    stallSeconds: Number(/^stall (\d+)$/m.exec(stderr)?.[1]) / 1000,
  };
}

export function expectCount(timed: Timed, outcome: keyof JobView["counts"], count: number): Timed {
  if (timed.job.counts[outcome] !== count)
    throw new Error(`Expected ${count} ${outcome}: ${JSON.stringify(timed.job.counts)}`);
  return timed;
}

/** Runs one of the baseline scripts beside this file in its own process. They time themselves, after start-up. */
export async function baselineSeconds(script: string, input: object): Promise<number> {
  const running = promisify(execFile)(process.execPath, [
    ...process.execArgv,
    join(import.meta.dirname, script),
  ]);
  running.child.stdin?.end(JSON.stringify(input));
  return Number((await running).stdout);
}
