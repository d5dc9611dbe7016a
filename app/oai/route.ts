import { feedRoute } from "@/lib/api/feed-route";
import { readBytes } from "@/lib/api/read-body";
import { answerOai } from "@/lib/feeds/oai/respond";
import { inTurn } from "@/lib/feeds/turns";

const MAX_FORM_BYTES = 8192;

export const GET = feedRoute((request, caller) => inTurn(caller, () => answerOai(new URL(request.url))));

export const POST = feedRoute(async (request, caller) => {
  const form = await readBytes(request, MAX_FORM_BYTES);
  return inTurn(caller, () => answerOai(new URL(request.url), new URLSearchParams(form.toString())));
});
