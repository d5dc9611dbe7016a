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
import { useTranslations, type Messages } from "next-intl";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/permissions";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { RepositoryView } from "@/lib/model/repository/repository";
import { useAsk } from "./repository-dialogs";
import { type RunRequest, useQueue } from "./use-queue";

const RUNS: {
  name: keyof Messages["repositories"]["actions"]["runs"];
  icon: typeof Play;
  request: RunRequest;
}[] = [
  { name: "regular", icon: Play, request: { mode: "regular" } },
  { name: "full", icon: ChevronsRight, request: { mode: "full" } },
  { name: "dry", icon: FlaskConical, request: { mode: "full", dryRun: true } },
  { name: "reimport", icon: RefreshCw, request: { mode: "full", reimport: true } },
];

export function RepositoryMenu({ repository }: { repository: RepositoryView }): ReactNode {
  const t = useTranslations();
  const can = useCan();
  const { id, name, liveJob, datasets, state } = repository;
  const queue = useQueue(repository);
  const ask = useAsk();
  const mayQueue = can(state === "accepted" ? "job.queue" : "repository.accept", repository.organisationId);
  const runs = RUNS.filter(({ request }) => state === "accepted" || !request.reimport);

  return (
    <Menu label={t("repositories.actions.menu", { name })}>
      {mayQueue && (
        <>
          {runs.map(({ name: run, icon: Icon, request }) => (
            <MenuItem
              key={run}
              disabled={liveJob !== null || (request.reimport && datasets === 0)}
              onSelect={() => queue.mutate(request)}
            >
              <Icon /> {t(`repositories.actions.runs.${run}`)}
            </MenuItem>
          ))}
          <MenuSeparator />
        </>
      )}
      <MenuItem href={`/repositories/${id}/edit`}>
        <Pencil /> {t("staff.edit")}
      </MenuItem>
      <MenuItem href={`/repositories/new?clone=${id}`}>
        <Copy /> {t("repositories.actions.clone")}
      </MenuItem>
      <MenuItem href={`/history?repositoryId=${id}`}>
        <History /> {t("signedIn.history")}
      </MenuItem>
      {can("repository.transfer") && (
        <MenuItem onSelect={() => ask("transfer", repository)}>
          <ArrowRightLeft /> {t("repositories.transfer")}
        </MenuItem>
      )}
      <MenuSeparator />
      {can("repository.accept") && state !== "rejected" && (
        <MenuItem onSelect={() => ask("reject", repository)}>
          <Ban /> {t("staff.reject")}
        </MenuItem>
      )}
      <MenuItem danger onSelect={() => ask("delete", repository)}>
        <Trash2 /> {t("staff.delete")}
      </MenuItem>
    </Menu>
  );
}
