import { parse } from "node:querystring";
import { problemFor } from "@/lib/api/problem";
import { dumpTable } from "@/lib/datastore/compat/ckan/dump";
import { sendDownload } from "@/lib/datastore/query/download";

export const dynamic = "force-dynamic";

export async function GET(
  request: Request,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  const id = (await params).id.replaceAll("\0", "");
  const parameters = parse(new URL(request.url).search.slice(1));
  const response = await dumpTable(id, parameters, request.signal)
    .then((download) => sendDownload(download, request))
    .catch(problemFor);
  response.headers.set("access-control-allow-origin", "*");
  return response;
}
