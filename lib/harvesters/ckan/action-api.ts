import { z } from "zod";
import type { HttpClient, HttpResponse, RequestOptions } from "../../http/types";
import { message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import type { Words } from "../harvester";
import { unexpectedReply } from "../shared/failures";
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
  constructor(action: string, why: Words, status: number) {
    super("ckan-error", message("harvesters.ckan.refused", { action, why }), { remedy: "settings", status });
  }
}

const REFUSALS = [400, 409, 422];

/** The site's root, which may have a path, from any of its pages or API addresses. */
export function siteOf(url: string | URL): string {
  const { origin, pathname } = new URL(url);
  const inside = /\/(?:api(?:\/\d)?(?:\/action(?:\/\w+)?)?|(?:dataset|organization|group)(?:\/.*)?)\/?$/;
  return origin + pathname.replace(inside, "").replace(/\/+$/, "");
}

export async function callAction(
  http: HttpClient,
  url: string,
  action: string,
  query: RequestOptions["query"] = {},
  options: RequestOptions = {},
): Promise<{ result: unknown; sourceTime: Date | undefined }> {
  const response = await http.get(`${siteOf(url)}/api/3/action/${action}`, {
    ...options,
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
  return unexpectedReply(message("harvesters.ckan.notCkan", { action }));
}

function reasonIn(response: HttpResponse): Words {
  try {
    const { __type, message: said, ...fields } = Failure.parse(Envelope.parse(response.json()).error);
    return [__type, said ?? JSON.stringify(fields)].filter(Boolean).join(", ").replace(/\.$/, "");
  } catch {
    return message("harvesters.ckan.noReason", { status: response.status });
  }
}
