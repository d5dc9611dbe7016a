import type { Instrumentation } from "next";

/** Next.js calls this once, as the portal starts. */
export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME === "nodejs") {
    const { warmSearch } = await import("@/lib/search/warm-search");
    warmSearch();
  }
}

/** The error page shows the same reference. The route is logged and not the URL, which may hold a token. */
export const onRequestError: Instrumentation.onRequestError = async (error, _request, { routePath }) => {
  if (process.env.NEXT_RUNTIME === "nodejs") {
    const { log } = await import("@/lib/log");
    const reference = (error as { digest?: string } | undefined)?.digest;
    log().error({ err: error, reference, route: routePath }, "A page failed");
  }
};
