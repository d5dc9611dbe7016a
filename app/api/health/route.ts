import { health } from "@/lib/operations/health";

export const dynamic = "force-dynamic";

export async function GET(): Promise<Response> {
  const report = await health();
  return Response.json(report, {
    status: report.database.alive ? 200 : 503,
    headers: { "cache-control": "no-store" },
  });
}
