import { feedRoute } from "@/lib/api/feed-route";
import { dataJson } from "@/lib/feeds/dcat/data-json";

export const GET = feedRoute(dataJson);
