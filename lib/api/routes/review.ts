import { z } from "zod";
import { ById, listOf, Paging } from "@/lib/model/paging";
import {
  Decide,
  DecisionAction,
  DecisionView,
  InboxSummary,
  ListStaffDatasets,
  OverrideFields,
  Relink,
  RelinkOffer,
  StaffDatasetDetail,
  StaffDatasetList,
  TakeDown,
} from "@/lib/model/review";
import { decide, getDecision, undoDecision } from "@/lib/review/decide";
import { inboxSummary } from "@/lib/review/inbox-summary";
import { overrideFields } from "@/lib/review/override-fields";
import { listRelinkOffers, relink } from "@/lib/review/relink";
import { getStaffDataset, listStaffDatasets } from "@/lib/review/staff-datasets";
import { takeDown } from "@/lib/review/take-down";
import { route, type Route } from "../route";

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
      access: "admin",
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
      access: "publisher",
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
      access: "publisher",
      input: ById,
      output: StaffDatasetDetail,
    },
    getStaffDataset,
  ),
  ...DecisionAction.options.map((action) =>
    route(
      {
        method: "POST",
        path: `/datasets/${action}`,
        summary: DECISIONS[action],
        access: "admin",
        input: Decide,
        output: DecisionView,
      },
      (actor, input) => decide(actor, action, input),
    ),
  ),
  route(
    {
      method: "GET",
      path: "/decisions/{id}",
      summary: "Read a decision's progress",
      access: "admin",
      input: ById,
      output: DecisionView,
    },
    getDecision,
  ),
  route(
    {
      method: "POST",
      path: "/decisions/{id}/undo",
      summary: "Undo a decision",
      access: "admin",
      input: ById,
      output: DecisionView,
    },
    undoDecision,
  ),
  route(
    {
      method: "PUT",
      path: "/datasets/{id}/overrides",
      summary: "Set a curator's values for a dataset's fields",
      access: "admin",
      input: OverrideFields,
      output: StaffDatasetDetail,
    },
    overrideFields,
  ),
  route(
    {
      method: "POST",
      path: "/datasets/{id}/takedown",
      summary: "Remove a dataset for good",
      access: "admin",
      input: TakeDown,
      output: StaffDatasetDetail,
    },
    takeDown,
  ),
  route(
    {
      method: "GET",
      path: "/repositories/{id}/relink",
      summary: "List datasets that seem to have a new identifier at the source",
      access: "publisher",
      input: Paging.extend(ById.shape),
      output: listOf(RelinkOffer),
    },
    listRelinkOffers,
  ),
  route(
    {
      method: "POST",
      path: "/repositories/{id}/relink",
      summary: "Re-link old datasets to their new records",
      access: "admin",
      input: Relink,
      output: z.object({ relinked: z.number() }),
    },
    relink,
  ),
];
