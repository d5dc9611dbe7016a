import type { Route } from "../route";
import { accountRoutes } from "./accounts";
import { datasetRoutes } from "./datasets";
import { discoveryRoutes } from "./discovery";
import { explorerRoutes } from "./explorer";
import { historyRoutes } from "./history";
import { jobRoutes } from "./jobs";
import { organisationRoutes } from "./organisations";
import { repositoryRoutes } from "./repositories";
import { reviewRoutes } from "./review";
import { tableRoutes } from "./tables";

/** Every route of /api/v1, under the headings of its documentation. */
export const routeGroups: Record<string, Route[]> = {
  Datasets: datasetRoutes,
  Repositories: repositoryRoutes,
  Discovery: discoveryRoutes,
  Jobs: jobRoutes,
  Review: reviewRoutes,
  History: historyRoutes,
  Tables: tableRoutes,
  "Table queries": explorerRoutes,
  Accounts: accountRoutes,
  Organisations: organisationRoutes,
};

export const routes: Route[] = Object.values(routeGroups).flat();
