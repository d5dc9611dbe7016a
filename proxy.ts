import { randomBytes } from "node:crypto";
import { type NextRequest, NextResponse } from "next/server";
import { PAGE_PATH_HEADER, pageHeaders } from "@/lib/api/security-headers";
import { isGone } from "@/lib/catalog/browse/is-gone";

// Next.js buffers the body of every request that passes through here and cuts it at 10 MB. Uploads must
// not, so /api/v1 sets its own headers.
export const config = { matcher: "/((?!api/v1/|_next/static/).*)" };

export async function proxy(request: NextRequest): Promise<NextResponse> {
  const { pathname, search } = request.nextUrl;
  const nonce = randomBytes(16).toString("base64");
  const security = pageHeaders(nonce);

  // Next.js finds the nonce for its own scripts in the request's copy of the policy.
  const headers = new Headers(request.headers);
  headers.set("content-security-policy", security["content-security-policy"] ?? "");
  headers.set("x-nonce", nonce);
  headers.set(PAGE_PATH_HEADER, pathname + search);

  // A page cannot choose its own status.
  const datasetId = /^\/datasets\/([^/]+)$/.exec(pathname)?.[1];
  const status = datasetId && (await isGone(datasetId)) ? 410 : undefined;
  return NextResponse.next({ request: { headers }, headers: security, status });
}
