const HOOK = `import { monitorEventLoopDelay } from "node:perf_hooks";
const delay = monitorEventLoopDelay({ resolution: 100 });
delay.enable();
process.on("exit", () => {
  console.error("peak", process.resourceUsage().maxRSS);
  console.error("stall", Math.round(delay.max / 1e6));
});`;

/** In a Node process's environment, this makes it report its peak memory and longest stall as it exits. */
export const REPORT_PEAK_MEMORY = {
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(HOOK)}`,
};

/** Reads that report from the process's standard error. */
export function peakMegabytes(stderr: string): number {
  const kilobytes = /^peak (\d+)$/m.exec(stderr)?.[1];
  if (!kilobytes) throw new Error(`The process did not report its peak memory: ${stderr}`);
  return Number(kilobytes) / 1024;
}
