import { routes } from "./routes";
import { serveV1 } from "./v1";

/** Answers any request under /api/v1. */
export const dispatch = serveV1(routes);
