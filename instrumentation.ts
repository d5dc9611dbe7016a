/** Next.js calls this once, as the portal starts. */
export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME === "nodejs") {
    const { warmSearch } = await import("@/lib/search/warm-search");
    warmSearch();
  }
}
