import type { Route } from "../route";

export const datasetRoutes: Route[] = [];
