import { useSyncExternalStore } from "react";

const neverChanges = (): (() => void) => () => {};

/** False in the server's HTML, where a click would go nowhere. */
export function useIsInteractive(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
}
