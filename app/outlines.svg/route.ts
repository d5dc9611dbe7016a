import { z } from "zod";
import { drawOutlines } from "@/lib/catalog/present/draw-outlines";
import { CLOSEST_SPAN } from "@/lib/model/search/map-view";

const degrees = (least: number, most: number): z.ZodType<number> =>
  z.coerce.number().int().min(least).max(most);
const View = z.object({
  longitude: degrees(-180, 180),
  latitude: degrees(-90, 90),
  span: degrees(CLOSEST_SPAN, 180),
});

/** The background of a map. It is a file of its own so that browsers keep it and pages stay small. */
export async function GET(request: Request): Promise<Response> {
  const view = View.safeParse(Object.fromEntries(new URL(request.url).searchParams));
  if (!view.success)
    return new Response("Give longitude, latitude and span in whole degrees.", { status: 400 });
  return new Response(await drawOutlines(view.data), {
    headers: { "content-type": "image/svg+xml", "cache-control": "public, max-age=2592000" },
  });
}
