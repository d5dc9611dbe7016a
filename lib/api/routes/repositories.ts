import { z } from "zod";
import { ById } from "@/lib/model/paging";
import { FidelityQuery, FidelityReport } from "@/lib/model/repository/fidelity";
import {
  AppliedDefinitions,
  ApplyDefinitions,
  Definitions,
  ListedRows,
  ListFileOptions,
  MOST_LIST_BYTES,
} from "@/lib/model/repository/files";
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
} from "@/lib/model/repository/repository";
import { actInBulk } from "@/lib/repositories/change/act-in-bulk";
import { createRepository } from "@/lib/repositories/change/create-repository";
import { deleteRepository } from "@/lib/repositories/change/delete-repository";
import { rejectRepository } from "@/lib/repositories/change/reject-repository";
import { restoreRepository } from "@/lib/repositories/change/restore-repository";
import { settleDatasets } from "@/lib/repositories/change/settle-datasets";
import { transferRepository } from "@/lib/repositories/change/transfer-repository";
import { updateRepository } from "@/lib/repositories/change/update-repository";
import { applyDefinitions } from "@/lib/repositories/definitions/apply-definitions";
import { editableDefinitions, exportDefinitions } from "@/lib/repositories/definitions/export-definitions";
import { fidelityReport } from "@/lib/repositories/fidelity/fidelity-report";
import { registerList } from "@/lib/repositories/list-file/register-list";
import { getRepository, listRepositories } from "@/lib/repositories/read/list-repositories";
import { qualityReport } from "@/lib/repositories/read/quality-report";
import { callerOf } from "../caller";
import { readBytes } from "../read-body";
import { editRoute, type Route, route } from "../route";

export const repositoryRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/repositories",
      summary: "List repositories",
      access: "repository.read",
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
      access: "repository.edit",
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
      access: "repository.edit",
      input: ListFileOptions,
      rawBody: "text/csv",
      output: ListedRows,
    },
    async (actor, options, request) =>
      registerList(actor, { ...options, file: await readBytes(request, MOST_LIST_BYTES) }),
  ),
  editRoute(
    {
      method: "POST",
      path: "/repositories/bulk",
      summary: "Queue, pause, resume or delete several repositories",
      access: "repository.edit",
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
      access: "repository.read",
      input: z.object({}),
      output: Definitions,
    },
    async (actor) => {
      const definitions = await exportDefinitions(actor);
      // The body is a file that people keep in git, so the etag stays out of it.
      return Response.json(definitions, { headers: { etag: editableDefinitions.etag(definitions) } });
    },
  ),
  editRoute(
    {
      method: "PUT",
      path: "/repository-definitions",
      summary: "Create and update repositories to match exported definitions",
      access: "repository.define",
      input: ApplyDefinitions,
      output: AppliedDefinitions,
    },
    applyDefinitions,
  ),
  route(
    {
      method: "GET",
      path: "/repositories/{id}",
      summary: "Show a repository",
      access: "repository.read",
      input: ById,
      output: RepositoryView,
    },
    getRepository,
  ),
  editRoute(
    {
      method: "PATCH",
      path: "/repositories/{id}",
      summary: "Change, pause or resume a repository",
      access: "repository.edit",
      input: RepositoryChange,
      output: RepositoryView,
    },
    updateRepository,
  ),
  editRoute(
    {
      method: "DELETE",
      path: "/repositories/{id}",
      summary: "Delete a repository, keeping its history and datasets",
      access: "repository.edit",
      input: ById,
    },
    deleteRepository,
  ),
  editRoute(
    {
      method: "POST",
      path: "/repositories/{id}/restore",
      summary: "Restore a deleted repository",
      access: "repository.edit",
      input: ById,
      output: RepositoryView,
    },
    restoreRepository,
  ),
  editRoute(
    {
      method: "POST",
      path: "/repositories/{id}/settle",
      summary: "Keep or withdraw a deleted repository's datasets",
      access: "repository.settle",
      input: SettleDatasets,
      output: RepositoryView,
    },
    settleDatasets,
  ),
  editRoute(
    {
      method: "POST",
      path: "/repositories/{id}/reject",
      summary: "Reject a repository, with a reason",
      access: "repository.accept",
      input: RejectRepository,
      output: RepositoryView,
    },
    rejectRepository,
  ),
  editRoute(
    {
      method: "POST",
      path: "/repositories/{id}/transfer",
      summary: "Give a repository to another organisation",
      access: "repository.transfer",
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
      access: "repository.read",
      input: ById,
      output: QualityReport,
    },
    qualityReport,
  ),
  route(
    {
      method: "GET",
      path: "/repositories/{id}/fidelity",
      summary: "Report in which outputs each property that a repository sends goes out",
      access: "repository.read",
      input: FidelityQuery,
      output: FidelityReport,
    },
    (actor, input, request) => fidelityReport(actor, input, callerOf(actor, request)),
  ),
];
