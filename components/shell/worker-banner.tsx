"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

interface Health {
  worker?: { alive: boolean };
}

export function WorkerBanner({ isAdmin }: { isAdmin: boolean }): ReactNode {
  const { data } = useQuery({
    queryKey: ["health"],
    queryFn: async ({ signal }): Promise<Health> => (await fetch("/api/health", { signal })).json(),
    refetchInterval: ({ state }) => (state.data?.worker?.alive === false ? 5000 : 30_000),
  });
  if (data?.worker?.alive !== false) return null;

  return (
    <Notice tone="warning" title="No worker is running" className="mb-6">
      Harvests and table imports wait in the queue until one starts.{" "}
      {isAdmin ? (
        <>
          Start one with <code>harvest-manager worker</code>.
        </>
      ) : (
        "If this lasts, tell an administrator."
      )}
    </Notice>
  );
}
