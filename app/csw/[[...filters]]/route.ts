import { feedRoute } from "@/lib/api/feed-route";
import { readBytes } from "@/lib/api/read-body";
import { answerCsw } from "@/lib/feeds/csw/respond";
import { allowOtherSites } from "@/lib/feeds/replies";

const MAX_REQUEST_BYTES = 256 * 2 ** 10;

export const GET = feedRoute((request, caller) => answerCsw(new URL(request.url), caller));

export const POST = feedRoute(async (request, caller) => {
  const body = await readBytes(request, MAX_REQUEST_BYTES);
  return answerCsw(new URL(request.url), caller, body);
});

export const OPTIONS = allowOtherSites;
