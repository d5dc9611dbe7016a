import type { ServerResponse } from "node:http";

const STALLED_MS = 60_000;

/**
 * Breaks the connection of a reader who has taken nothing of a waiting reply for a minute. Only the socket
 * can tell: a reply that is slow to compute is not stalled, and a failed body leaves a blocked write open.
 */
export function dropStalledReader(response: ServerResponse, stalledMs = STALLED_MS): void {
  let drainedAt = performance.now();
  response.on("drain", () => (drainedAt = performance.now()));
  // Node lets one time-out pass after a write that went out in part, so it is asked for two.
  response.setTimeout(stalledMs / 2, () => {
    if (response.writableLength === 0) return;
    if (performance.now() - drainedAt < stalledMs * 0.9) response.setTimeout(stalledMs / 2);
    // A reset also frees what the kernel holds for the reader.
    else response.socket?.resetAndDestroy();
  });
}
