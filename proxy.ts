import { randomBytes } from "node:crypto";
import { type NextRequest, NextResponse } from "next/server";
import { PAGE_PATH_HEADER, pageHeaders } from "@/lib/api/security-headers";
import { isGone } from "@/lib/catalog/browse/visible-dataset";
import { datasetDocument } from "@/lib/feeds/dcat/catalog";
import { preferredSyntax } from "@/lib/feeds/negotiate";

// Next.js buffers the body of every request that passes through here and cuts it at 10 MB. Uploads must
// not, so /api/v1 sets its own headers.
export const config = { matcher: "/((?!api/v1/|_next/static/).*)" };

export async function proxy(request: NextRequest): Promise<Response> {
  const { pathname, search } = request.nextUrl;
  const nonce = randomBytes(16).toString("base64");
  const security = pageHeaders(nonce);

  // Next.js finds the nonce for its own scripts in the request's copy of the policy.
  const headers = new Headers(request.headers);
  headers.set("content-security-policy", security["content-security-policy"] ?? "");
  headers.set("x-nonce", nonce);
  headers.set(PAGE_PATH_HEADER, pathname + search);

  const datasetId = /^\/datasets\/([\da-f-]{36})$/.exec(pathname)?.[1];
  if (!datasetId) return NextResponse.next({ request: { headers }, headers: security });

  // Not by a rewrite, which Next.js would fetch from itself, and over TLS if the visitor came that way.
  const syntax = preferredSyntax(request.headers.get("accept"));
  if (syntax) {
    const reply = await datasetDocument(datasetId, syntax);
    for (const [name, value] of Object.entries({ ...security, vary: "Accept" }))
      reply.headers.set(name, value);
    return reply;
  }

  // A page cannot choose its own status.
  const status = (await isGone(datasetId)) ? 410 : undefined;
  return NextResponse.next({ request: { headers }, headers: security, status });
}
