import { z } from "zod";
import { ById, listOf } from "@/lib/model/paging";
import {
  BulkAction,
  BulkResult,
  NewRepository,
  QualityReport,
  RejectRepository,
  RepositoryChange,
  RepositoryList,
  RepositoryQuery,
  RepositoryView,
  SettleDatasets,
  TransferRepository,
} from "@/lib/model/repository";
import {
  AppliedDefinition,
  ApplyDefinitions,
  Definitions,
  ListedRow,
  ListFileOptions,
  MOST_LIST_BYTES,
} from "@/lib/model/repository-files";
import { actInBulk } from "@/lib/repositories/act-in-bulk";
import { createRepository } from "@/lib/repositories/create-repository";
import { applyDefinitions } from "@/lib/repositories/definitions/apply-definitions";
import { exportDefinitions } from "@/lib/repositories/definitions/export-definitions";
import { deleteRepository } from "@/lib/repositories/delete-repository";
import { getRepository } from "@/lib/repositories/get-repository";
import { registerList } from "@/lib/repositories/list-file/register-list";
import { listRepositories } from "@/lib/repositories/list-repositories";
import { qualityReport } from "@/lib/repositories/quality-report";
import { rejectRepository } from "@/lib/repositories/reject-repository";
import { restoreRepository } from "@/lib/repositories/restore-repository";
import { settleDatasets } from "@/lib/repositories/settle-datasets";
import { transferRepository } from "@/lib/repositories/transfer-repository";
import { updateRepository } from "@/lib/repositories/update-repository";
import { readBytes } from "../read-body";
import { type Route, route } from "../route";

export const repositoryRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/repositories",
      summary: "List repositories",
      access: "publisher",
      input: RepositoryQuery,
      output: RepositoryList,
    },
    listRepositories,
  ),
  route(
    {
      method: "POST",
      path: "/repositories",
      summary: "Register a repository, to be reviewed",
      access: "publisher",
      input: NewRepository,
      output: RepositoryView,
      status: 201,
    },
    createRepository,
  ),
  route(
    {
      method: "POST",
      path: "/repositories/import",
      summary: "Register many repositories from a CSV list",
      access: "publisher",
      input: ListFileOptions,
      rawBody: "text/csv",
      output: listOf(ListedRow),
    },
    async (actor, options, request) =>
      registerList(actor, { ...options, file: await readBytes(request, MOST_LIST_BYTES) }),
  ),
  route(
    {
      method: "POST",
      path: "/repositories/bulk",
      summary: "Queue, pause, resume or delete several repositories",
      access: "publisher",
      input: BulkAction,
      output: BulkResult,
    },
    actInBulk,
  ),
  route(
    {
      method: "GET",
      path: "/repository-definitions",
      summary: "Export the repositories' settings, without secrets",
      access: "publisher",
      input: z.object({}),
      output: Definitions,
    },
    exportDefinitions,
  ),
  route(
    {
      method: "PUT",
      path: "/repository-definitions",
      summary: "Create and update repositories to match exported definitions",
      access: "admin",
      input: ApplyDefinitions,
      output: listOf(AppliedDefinition),
    },
    applyDefinitions,
  ),
  route(
    {
      method: "GET",
      path: "/repositories/{id}",
      summary: "Show a repository",
      access: "publisher",
      input: ById,
      output: RepositoryView,
    },
    getRepository,
  ),
  route(
    {
      method: "PATCH",
      path: "/repositories/{id}",
      summary: "Change, pause or resume a repository",
      access: "publisher",
      input: RepositoryChange,
      output: RepositoryView,
    },
    updateRepository,
  ),
  route(
    {
      method: "DELETE",
      path: "/repositories/{id}",
      summary: "Delete a repository, keeping its history and datasets",
      access: "publisher",
      input: ById,
    },
    deleteRepository,
  ),
  route(
    {
      method: "POST",
      path: "/repositories/{id}/restore",
      summary: "Restore a deleted repository",
      access: "publisher",
      input: ById,
      output: RepositoryView,
    },
    restoreRepository,
  ),
  route(
    {
      method: "POST",
      path: "/repositories/{id}/settle",
      summary: "Keep or withdraw a deleted repository's datasets",
      access: "admin",
      input: SettleDatasets,
      output: RepositoryView,
    },
    settleDatasets,
  ),
  route(
    {
      method: "POST",
      path: "/repositories/{id}/reject",
      summary: "Reject a repository, with a reason",
      access: "admin",
      input: RejectRepository,
      output: RepositoryView,
    },
    rejectRepository,
  ),
  route(
    {
      method: "POST",
      path: "/repositories/{id}/transfer",
      summary: "Give a repository to another organisation",
      access: "admin",
      input: TransferRepository,
      output: RepositoryView,
    },
    transferRepository,
  ),
  route(
    {
      method: "GET",
      path: "/repositories/{id}/quality",
      summary: "Report on the quality of a repository's metadata",
      access: "publisher",
      input: ById,
      output: QualityReport,
    },
    qualityReport,
  ),
];
