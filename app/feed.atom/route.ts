import { feedRoute } from "@/lib/api/feed-route";
import { atomFeed } from "@/lib/feeds/atom";
import { inTurn } from "@/lib/feeds/turns";

export const GET = feedRoute((request, caller) => inTurn(caller, () => atomFeed(request)));
