import { feedRoute } from "@/lib/api/feed-route";
import { catalogPage } from "@/lib/feeds/dcat/catalog";
import { inTurn } from "@/lib/feeds/turns";

export const GET = feedRoute((request, caller) => inTurn(caller, () => catalogPage(request, "ttl")));
