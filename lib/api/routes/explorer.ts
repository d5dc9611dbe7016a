import type { Route } from "../route";

export const explorerRoutes: Route[] = [];
