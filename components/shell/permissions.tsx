"use client";

import { createContext, type ReactNode, use } from "react";
import { type Action, type Authority, can } from "@/lib/model/account/permissions";

const Viewer = createContext<Authority>({ role: "visitor", memberships: [] });

export function PermissionsProvider({ of, children }: { of: Authority; children: ReactNode }): ReactNode {
  return <Viewer value={of}>{children}</Viewer>;
}

export function useViewer(): Authority {
  return use(Viewer);
}

/** Decides only what to offer. The use case decides what is allowed. */
export function useCan(): (action: Action, organisationId?: string) => boolean {
  const viewer = useViewer();
  return (action, organisationId) => can(viewer, action, organisationId);
}
