import { createDispatcher } from "./dispatcher";
import { routes } from "./routes";

/** Answers any request under /api/v1. */
export const dispatch = createDispatcher(routes);
