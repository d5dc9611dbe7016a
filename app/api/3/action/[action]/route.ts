import { answerCkanAction } from "@/lib/api/ckan-api";
import { allowOtherSites } from "@/lib/feeds/replies";

export async function GET(
  request: Request,
  { params }: { params: Promise<{ action: string }> },
): Promise<Response> {
  return answerCkanAction(request, (await params).action);
}

export const POST = GET;
export const OPTIONS = allowOtherSites;
