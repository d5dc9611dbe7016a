import { z } from "zod";
import { readDashboard } from "@/lib/history/dashboard";
import { exportHistory } from "@/lib/history/export-history";
import { historyChoices } from "@/lib/history/history-choices";
import { Dashboard, HistoryChoices } from "@/lib/model/job/history";
import { JobFilter } from "@/lib/model/job/job";
import { route, type Route } from "../route";

export const historyRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/history",
      summary: "Figures about runs, by default for the last 30 days",
      access: "repository.read",
      input: JobFilter,
      output: Dashboard,
    },
    readDashboard,
  ),
  route(
    {
      method: "GET",
      path: "/history/choices",
      summary: "The repositories and protocols that history can be filtered by",
      access: "repository.read",
      input: z.object({}),
      output: HistoryChoices,
    },
    historyChoices,
  ),
  route(
    {
      method: "GET",
      path: "/history/export",
      summary: "Download runs as CSV",
      access: "repository.read",
      input: JobFilter,
      output: "text/csv",
    },
    exportHistory,
  ),
];
