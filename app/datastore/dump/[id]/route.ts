import { parse } from "node:querystring";
import { publicCallerOf } from "@/lib/api/caller";
import { problemFor } from "@/lib/api/problem";
import { dumpTable } from "@/lib/datastore/compat/ckan/dump";
import { sendRows } from "@/lib/datastore/query/download";

export const dynamic = "force-dynamic";

export async function GET(
  request: Request,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  const id = (await params).id.replaceAll("\0", "");
  const parameters = parse(new URL(request.url).search.slice(1));
  const caller = await publicCallerOf(request);
  const response = await dumpTable(id, parameters, caller)
    .then((download) => sendRows(download, caller))
    .catch(problemFor);
  response.headers.set("access-control-allow-origin", "*");
  return response;
}
