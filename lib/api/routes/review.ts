import { z } from "zod";
import { listAuditedDatasets } from "@/lib/audit/audited-datasets";
import {
  Copy,
  CuratedDataset,
  Decide,
  DecisionAction,
  DecisionView,
  InboxSummary,
  ListStaffDatasets,
  OverrideFields,
  Relink,
  RelinkOffers,
  StaffDatasetDetail,
  StaffDatasetList,
  TakeDown,
} from "@/lib/model/dataset/review";
import { ById, listOf, Paging } from "@/lib/model/paging";
import { AuditedDataset, ListAuditedDatasets } from "@/lib/model/site/audit";
import { listCopies } from "@/lib/review/copies";
import { decide, getDecision, undoDecision } from "@/lib/review/decide";
import { inboxSummary } from "@/lib/review/inbox-summary";
import { overrideFields } from "@/lib/review/override-fields";
import { listRelinkOffers, relink } from "@/lib/review/relink";
import { getStaffDataset, listStaffDatasets } from "@/lib/review/staff-datasets";
import { takeDown } from "@/lib/review/take-down";
import { editRoute, route, type Route } from "../route";

const DECISIONS: Record<DecisionAction, string> = {
  approve: "Approve new or changed datasets",
  reject: "Reject new or changed datasets",
  "confirm-withdrawal": "Confirm held withdrawals",
  "dismiss-withdrawal": "Dismiss held withdrawals",
};

export const reviewRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/review/summary",
      summary: "Count what waits for an administrator",
      access: "dataset.decide",
      input: z.object({}),
      output: InboxSummary,
    },
    inboxSummary,
  ),
  route(
    {
      method: "GET",
      path: "/review/datasets",
      summary: "List your datasets of any status",
      access: "dataset.read",
      input: ListStaffDatasets,
      output: StaffDatasetList,
    },
    listStaffDatasets,
  ),
  route(
    {
      method: "GET",
      path: "/review/datasets/{id}",
      summary: "Read a dataset's latest revision, changes and overrides",
      access: "dataset.read",
      input: ById,
      output: StaffDatasetDetail,
    },
    getStaffDataset,
  ),
  route(
    {
      method: "GET",
      path: "/review/datasets/{id}/copies",
      summary: "List a dataset's copies in other repositories, public or not",
      access: "dataset.override",
      input: ById,
      output: listOf(Copy),
    },
    listCopies,
  ),
  route(
    {
      method: "GET",
      path: "/audit/{id}/datasets",
      summary: "List the datasets that an audited action changed",
      access: "audit.read",
      input: ListAuditedDatasets,
      output: listOf(AuditedDataset),
    },
    listAuditedDatasets,
  ),
  ...DecisionAction.options.map((action) =>
    editRoute(
      {
        method: "POST",
        path: `/datasets/${action}`,
        summary: DECISIONS[action],
        access: "dataset.decide",
        input: Decide,
        output: DecisionView,
      },
      (actor, input, ifMatch) => decide(actor, action, input, ifMatch),
    ),
  ),
  route(
    {
      method: "GET",
      path: "/decisions/{id}",
      summary: "Read a decision's progress",
      access: "dataset.decide",
      input: ById,
      output: DecisionView,
    },
    getDecision,
  ),
  editRoute(
    {
      method: "POST",
      path: "/decisions/{id}/undo",
      summary: "Undo a decision",
      access: "dataset.decide",
      input: ById,
      output: DecisionView,
    },
    undoDecision,
  ),
  editRoute(
    {
      method: "PUT",
      path: "/datasets/{id}/overrides",
      summary: "Set a curator's values for a dataset's fields",
      access: "dataset.override",
      input: OverrideFields,
      output: CuratedDataset,
    },
    overrideFields,
  ),
  editRoute(
    {
      method: "POST",
      path: "/datasets/{id}/takedown",
      summary: "Remove a dataset for good",
      access: "dataset.take-down",
      input: TakeDown,
      output: CuratedDataset,
    },
    takeDown,
  ),
  route(
    {
      method: "GET",
      path: "/repositories/{id}/relink",
      summary: "List datasets that seem to have a new identifier at the source",
      access: "dataset.read",
      input: Paging.extend(ById.shape),
      output: RelinkOffers,
    },
    listRelinkOffers,
  ),
  editRoute(
    {
      method: "POST",
      path: "/repositories/{id}/relink",
      summary: "Re-link old datasets to their new records",
      access: "dataset.decide",
      input: Relink,
      output: z.object({ relinked: z.number() }),
    },
    relink,
  ),
];
