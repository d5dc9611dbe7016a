"use client";

import { type DefaultOptions, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { ApiError, mayPass } from "@/lib/client/api";

function retry(failures: number, error: Error): boolean {
  return failures < 2 && navigator.onLine && mayPass(error);
}

function retryDelay(failures: number, error: Error): number {
  return 1000 * ((error instanceof ApiError && error.retryAfterSeconds) || 2 ** failures);
}

const defaultOptions: DefaultOptions = {
  queries: { retry, retryDelay, networkMode: "always", refetchOnReconnect: true },
  // Left to itself, the library holds a write while offline and sends it later, whether or not it is still wanted.
  mutations: { networkMode: "always" },
};

export function QueryProvider({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(() => new QueryClient({ defaultOptions }));
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>;
}
