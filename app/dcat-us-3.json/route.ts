import { feedRoute } from "@/lib/api/feed-route";
import { dcatUs3 } from "@/lib/feeds/dcat/data-json";

export const GET = feedRoute(dcatUs3);
