import type { Route } from "../route";

export const tableRoutes: Route[] = [];
