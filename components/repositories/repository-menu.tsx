"use client";

import {
  ArrowRightLeft,
  Ban,
  ChevronsRight,
  Copy,
  FlaskConical,
  History,
  Pencil,
  Play,
  RefreshCw,
  Trash2,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { RepositoryView } from "@/lib/model/repository";
import { DeleteDialog, RejectDialog, TransferDialog } from "./repository-dialogs";
import { type RunRequest, useQueue } from "./use-queue";

const RUNS: { label: string; icon: typeof Play; request: RunRequest }[] = [
  { label: "Queue for Harvest", icon: Play, request: { mode: "regular" } },
  { label: "Queue for Full Harvest", icon: ChevronsRight, request: { mode: "full" } },
  { label: "Dry run", icon: FlaskConical, request: { mode: "full", dryRun: true } },
  { label: "Re-import stored records", icon: RefreshCw, request: { mode: "full", reimport: true } },
];

const DIALOGS = { reject: RejectDialog, transfer: TransferDialog, delete: DeleteDialog };

export function RepositoryMenu({
  repository,
  isAdmin,
}: {
  repository: RepositoryView;
  isAdmin: boolean;
}): ReactNode {
  const { id, name, liveJob, datasets, state, settingsVersion } = repository;
  const queue = useQueue(id);
  const [asking, setAsking] = useState<keyof typeof DIALOGS>();
  const runs = RUNS.filter(({ request }) => state === "accepted" || !request.reimport);
  const Question = asking && DIALOGS[asking];

  return (
    <>
      <Menu label={`Actions for ${name}`}>
        {isAdmin && (
          <>
            {runs.map(({ label, icon: Icon, request }) => (
              <MenuItem
                key={label}
                disabled={liveJob !== null || (request.reimport && datasets === 0)}
                onSelect={() => queue.mutate({ ...request, settingsVersion })}
              >
                <Icon /> {label}
              </MenuItem>
            ))}
            <MenuSeparator />
          </>
        )}
        <MenuItem href={`/repositories/${id}/edit`}>
          <Pencil /> Edit
        </MenuItem>
        <MenuItem href={`/repositories/new?clone=${id}`}>
          <Copy /> Clone
        </MenuItem>
        <MenuItem href={`/history?repositoryId=${id}`}>
          <History /> History
        </MenuItem>
        {isAdmin && (
          <MenuItem onSelect={() => setAsking("transfer")}>
            <ArrowRightLeft /> Transfer
          </MenuItem>
        )}
        <MenuSeparator />
        {isAdmin && state !== "rejected" && (
          <MenuItem onSelect={() => setAsking("reject")}>
            <Ban /> Reject
          </MenuItem>
        )}
        <MenuItem danger onSelect={() => setAsking("delete")}>
          <Trash2 /> Delete
        </MenuItem>
      </Menu>
      {Question && <Question repository={repository} onClose={() => setAsking(undefined)} />}
    </>
  );
}
