import { followOldLink } from "@/lib/feeds/old-links";

/** A link to one of a dataset's resources leads to the dataset too. */
export async function GET(
  request: Request,
  { params }: { params: Promise<{ path?: string[] }> },
): Promise<Response> {
  return followOldLink(request, (await params).path?.[0]);
}
