import type { Route } from "../route";

export const repositoryRoutes: Route[] = [];
