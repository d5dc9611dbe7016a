"use client";

import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { api } from "@/lib/client/api";
import type { TableState } from "@/lib/model/table/table";

const FIRST_WAIT_MS = 1000;
/** An import can queue for hours, and every visitor to its page is asking. */
const LONGEST_WAIT_MS = 60_000;

/** Redraws the page when an import moves on. Draw it only while one waits or runs. */
export function ImportWatcher({ datasetId, states }: { datasetId: string; states: TableState[] }): null {
  const router = useRouter();
  const drawn = states.join();
  const { data: current = drawn } = useQuery({
    queryKey: ["datasets", datasetId, "imports", drawn],
    queryFn: ({ signal }) =>
      api.get<{ tables: { state: TableState }[] }>(`/datasets/${datasetId}`, {}, signal),
    select: ({ tables }) => tables.map(({ state }) => state).join(),
    refetchInterval: ({ state }) => Math.min(FIRST_WAIT_MS * 1.3 ** state.dataUpdateCount, LONGEST_WAIT_MS),
    gcTime: 0,
  });

  useEffect(() => {
    if (current !== drawn) router.refresh();
  }, [current, drawn, router]);
  return null;
}
