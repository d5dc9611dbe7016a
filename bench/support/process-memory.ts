import { readFileSync } from "node:fs";
import type { Started } from "@/test/support/cli";

export function megabytesOf({ child }: Started, field: "VmRSS" | "VmHWM"): number {
  const status = readFileSync(`/proc/${child.pid}/status`, "utf8");
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]) / 1024;
}
