import { z } from "zod";
import type { HttpClient, HttpResponse, RequestOptions } from "../../http/types";
import { SourceError } from "../../model/errors";
import { clockOf } from "../shared/source-clock";

/** Custom schemas bend every field, so the mapping reads a package one value at a time. */
export type Package = Record<string, unknown>;

const Envelope = z.object({
  success: z.boolean().optional(),
  result: z.unknown().optional(),
  error: z.unknown().optional(),
});
const Failure = z.looseObject({ __type: z.string().optional(), message: z.string().optional() });

/** The portal understood the request and turned it down. A simpler one may still work. */
export class ActionRefused extends SourceError {
  constructor(action: string, why: string, status: number) {
    super("ckan-error", `CKAN refused ${action}: ${why}.`, { remedy: "settings", status });
  }
}

const REFUSALS = [400, 409, 422];

/** Every package's mapping asks for the same one. */
let last = { url: "", site: "" };

/** The site's root, which may have a path, from any of its pages or API addresses. */
export function siteOf(url: string | URL): string {
  if (url === last.url && url) return last.site;
  const { origin, pathname } = new URL(url);
  const inside = /\/(?:api(?:\/\d)?(?:\/action(?:\/\w+)?)?|(?:dataset|organization|group)(?:\/.*)?)\/?$/;
  last = { url: String(url), site: origin + pathname.replace(inside, "").replace(/\/+$/, "") };
  return last.site;
}

export async function callAction(
  http: HttpClient,
  url: string,
  action: string,
  query: RequestOptions["query"] = {},
): Promise<{ result: unknown; sourceTime: Date | undefined }> {
  const response = await http.get(`${siteOf(url)}/api/3/action/${action}`, {
    query,
    accept: "application/json",
    readErrors: (status) => REFUSALS.includes(status),
  });
  if (response.status >= 400) throw new ActionRefused(action, reasonIn(response), response.status);

  const { data } = Envelope.safeParse(response.json());
  if (data?.success === false) throw new ActionRefused(action, reasonIn(response), response.status);
  if (data?.result == null) throw notCkan(action);

  return { result: data.result, sourceTime: clockOf(response) };
}

export function notCkan(action: string): SourceError {
  const message = `The reply to ${action} is not what CKAN sends. Check the URL and the protocol.`;
  return new SourceError("unexpected-reply", message, { remedy: "settings" });
}

function reasonIn(response: HttpResponse): string {
  try {
    const { __type, message, ...fields } = Failure.parse(Envelope.parse(response.json()).error);
    return [__type, message ?? JSON.stringify(fields)].filter(Boolean).join(", ").replace(/\.$/, "");
  } catch {
    return `it answered with status ${response.status} and gave no reason`;
  }
}
