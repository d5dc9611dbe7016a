import { hash, timingSafeEqual } from "node:crypto";
import { config } from "@/lib/config";
import { metrics } from "@/lib/operations/metrics";

export const dynamic = "force-dynamic";

const digest = (text: string): Buffer => hash("sha256", text, "buffer");

export async function GET(request: Request): Promise<Response> {
  const token = config().HARVEST_METRICS_TOKEN;
  if (!token) return new Response("Set HARVEST_METRICS_TOKEN to turn metrics on.\n", { status: 404 });
  if (!timingSafeEqual(digest(request.headers.get("authorization") ?? ""), digest(`Bearer ${token}`))) {
    return new Response("Send the metrics token.\n", {
      status: 401,
      headers: { "www-authenticate": "Bearer" },
    });
  }
  const { contentType, text } = await metrics();
  return new Response(text, { headers: { "content-type": contentType, "cache-control": "no-store" } });
}
