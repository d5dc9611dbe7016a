import type { Route } from "../route";

export const discoveryRoutes: Route[] = [];
