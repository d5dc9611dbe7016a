import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { config } from "@/lib/config";
import { dialect, query } from "@/lib/db";
import { createHostGate } from "@/lib/http/host-gate";
import type { HostGate } from "@/lib/http/types";
import { leaseEnd } from "./lease";

const POLL_MS = 25;
/** The row that spaces out the starts of requests, beside the numbered slots that cap how many run. */
const PACE = -1;

/** On PostgreSQL all workers take their turns from one table. One machine needs only the client's own gate. */
export function sharedHostGate(): HostGate | undefined {
  return dialect().provider === "postgresql" ? { enter } : undefined;
}

/** A process's own requests queue here first, so that no more of them poll the table than it has slots. */
const queue = createHostGate();
/** The slots that this process holds or is asking for, as "host slot". */
const inUse = new Set<string>();

async function enter(host: string, delayMs: number, signal: AbortSignal): Promise<() => void> {
  const leaveQueue = await queue.enter(host, 0, signal);
  try {
    const release = await holdSlot(host, delayMs, signal);
    return () => void release().finally(leaveQueue);
  } catch (error) {
    leaveQueue();
    throw error;
  }
}

async function holdSlot(host: string, delayMs: number, signal: AbortSignal): Promise<() => Promise<void>> {
  const holder = randomUUID();
  const { HARVEST_HOST_CONCURRENCY, HARVEST_LEASE_SECONDS } = config();

  let slot = 0;
  while (!(await takeUnlessInUse(host, slot, holder))) {
    slot = (slot + 1) % HARVEST_HOST_CONCURRENCY;
    if (slot === 0) await sleep(POLL_MS + Math.random() * POLL_MS, undefined, { signal });
  }

  // A slot is leased like a job, so a dead worker's slots come free by themselves, and a failed write is harmless.
  const freeAt = async (time: Date): Promise<void> => {
    await query
      .updateTable("HostSlot")
      .set({ freeAt: time })
      .where(({ and }) => and({ host, slot, holder }))
      .execute()
      .catch(() => {});
  };
  const renewal = setInterval(() => void freeAt(leaseEnd()), (HARVEST_LEASE_SECONDS * 1000) / 3).unref();
  let leaving: Promise<void> | undefined;
  const leave = (): Promise<void> => {
    clearInterval(renewal);
    return (leaving ??= freeAt(new Date(0)).then(() => void inUse.delete(`${host} ${slot}`)));
  };

  try {
    while (delayMs > 0 && !(await take(host, PACE, holder, new Date(Date.now() + delayMs)))) {
      await sleep(Math.max(POLL_MS, delayMs / 10), undefined, { signal });
    }
  } catch (error) {
    await leave();
    throw error;
  }
  return leave;
}

async function takeUnlessInUse(host: string, slot: number, holder: string): Promise<boolean> {
  const name = `${host} ${slot}`;
  if (inUse.has(name)) return false;
  inUse.add(name);
  const taken = await take(host, slot, holder, leaseEnd());
  if (!taken) inUse.delete(name);
  return taken;
}

async function take(host: string, slot: number, holder: string, until: Date): Promise<boolean> {
  const taken = await query
    .insertInto("HostSlot")
    .values({ host, slot, holder, freeAt: until })
    .onConflict((conflict) =>
      conflict
        .columns(["host", "slot"])
        .doUpdateSet({ holder, freeAt: until })
        .where("HostSlot.freeAt", "<=", new Date()),
    )
    .returning("slot")
    .executeTakeFirst()
    // While the database is away nobody has a turn. That is not the source's fault, so the request waits.
    .catch(() => undefined);
  return taken !== undefined;
}
