import type { Route } from "../route";

export const historyRoutes: Route[] = [];
