import { setMaxListeners } from "node:events";
import { config } from "@/lib/config";
import { dialect } from "@/lib/db";
import { type Isolate, Lane } from "./lane";
import type { Handler } from "./task";

const POLL_MS = 200;

/** Works on these kinds of task until the signal aborts. Any number of processes may do so at once. */
export async function runTasks(handlers: Handler[], stopping: AbortSignal, isolate?: Isolate): Promise<void> {
  setMaxListeners(0, stopping);
  const lanes = handlers.map((handler) => new Lane(handler, stopping, isolate));
  const { listen } = dialect();
  // With BullMQ, a sweep only finds what the broker has lost.
  const sweepMs = listen ? config().HARVEST_LEASE_SECONDS * 1000 : POLL_MS;
  await Promise.all([
    ...lanes.map((lane) => lane.work(sweepMs)),
    listen && import("./broker").then(({ runBroker }) => runBroker(lanes, listen, stopping)),
  ]);
}
