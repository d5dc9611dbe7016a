import { z } from "zod";
import { openApiDocument } from "../openapi";
import { route, type Route } from "../route";
import { accountRoutes } from "./accounts";
import { datasetRoutes } from "./datasets";
import { discoveryRoutes } from "./discovery";
import { explorerRoutes } from "./explorer";
import { historyRoutes } from "./history";
import { jobRoutes } from "./jobs";
import { notificationRoutes } from "./notifications";
import { organisationRoutes } from "./organisations";
import { repositoryRoutes } from "./repositories";
import { reviewRoutes } from "./review";
import { siteRoutes } from "./site";
import { tableRoutes } from "./tables";
import { userRoutes } from "./users";

let description: string | undefined;

const describeApi = route(
  {
    method: "GET",
    path: "/openapi.json",
    summary: "Read this description of the API, in OpenAPI 3.1",
    access: "public",
    input: z.object({}),
    output: "application/json",
  },
  async () => {
    description ??= JSON.stringify(openApiDocument(routeGroups));
    return new Response(description, { headers: { "content-type": "application/json" } });
  },
);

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
  "Your account": accountRoutes,
  Users: userRoutes,
  Organisations: organisationRoutes,
  Notifications: notificationRoutes,
  Site: [...siteRoutes, describeApi],
};

export const routes: Route[] = Object.values(routeGroups).flat();
