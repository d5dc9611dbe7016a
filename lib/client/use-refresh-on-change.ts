import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";

/** Reads all that the page shows again when `value` changes, as when a polled job ends. */
export function useRefreshOnChange(value: unknown): void {
  const client = useQueryClient();
  const last = useRef(value);
  useEffect(() => {
    if (last.current !== value) void client.invalidateQueries();
    last.current = value;
  }, [client, value]);
}
