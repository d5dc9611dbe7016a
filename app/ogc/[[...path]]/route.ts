import { feedRoute } from "@/lib/api/feed-route";
import { answerOgc } from "@/lib/feeds/ogc/respond";
import { inTurn } from "@/lib/feeds/turns";

export const GET = feedRoute((request, caller) => inTurn(caller, () => answerOgc(new URL(request.url))));
