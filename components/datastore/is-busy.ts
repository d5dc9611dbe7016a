import type { TableView } from "@/lib/model/table/table";

export const POLL_MS = 1000;

export function isBusy({ steps }: TableView): boolean {
  return Object.values(steps).some((state) => state === "waiting" || state === "running");
}
