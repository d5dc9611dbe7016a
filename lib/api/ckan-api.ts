import { z } from "zod";
import { datastoreActions } from "@/lib/datastore/compat/ckan-actions";
import { readActions } from "@/lib/feeds/ckan/actions";
import { publicUrl } from "@/lib/feeds/identity";
import { FEED_HEADERS, feedReply } from "@/lib/feeds/replies";
import { log } from "@/lib/log";
import {
  type CkanFailure,
  type CkanParameters,
  readParameters,
  toCkanFailure,
} from "@/lib/model/ckan-action";
import { AppError } from "@/lib/model/errors";
import { publicCallerOf } from "./caller";
import { retryHeaders } from "./problem";
import { MAX_JSON_BYTES, parseJsonObject, readBytes, storable } from "./read-body";
import { valuesByName } from "./read-input";

const ACTIONS = new Map(Object.entries({ ...readActions, ...datastoreActions }));

/** Anything but a function's name would be the caller's own script, served from this site. */
const Jsonp = z.object({
  callback: z
    .string()
    .max(128)
    .regex(/^(?:[a-z_$][\w$]*(?:\.[a-z_$][\w$]*)*)?$/i, "Must be the name of a function")
    .optional(),
});

/** Runs one action of CKAN's API and wraps the outcome in CKAN's envelope. Every action only reads. */
export async function answerCkanAction(request: Request, name: string): Promise<Response> {
  const help = publicUrl("/api/docs");
  const fail = ({ status, error }: CkanFailure, headers = {}): Response =>
    Response.json({ help, success: false, error }, { status, headers: { ...FEED_HEADERS, ...headers } });

  const action = ACTIONS.get(name);
  if (!action) {
    const message = `Action name not known. This portal has ${[...ACTIONS.keys()].join(", ")}.`;
    return fail({ status: 400, error: { __type: "Bad Request", message } });
  }
  try {
    const { callback, ...parameters } = await parametersOf(request);
    // As in CKAN, only a GET that succeeds is padded.
    const padding = request.method === "POST" ? undefined : readParameters(Jsonp, { callback }).callback;
    const reply = { help, success: true, result: await action(parameters, await publicCallerOf(request)) };
    if (!padding) return Response.json(reply, { headers: FEED_HEADERS });
    return feedReply(`${padding}(${JSON.stringify(reply)});`, "application/javascript");
  } catch (error) {
    if (error instanceof AppError) return fail(toCkanFailure(error), retryHeaders(error));
    log().error({ err: error, action: name }, "A CKAN action failed");
    return fail({
      status: 500,
      error: { __type: "Internal Server Error", message: "Something went wrong here." },
    });
  }
}

async function parametersOf(request: Request): Promise<CkanParameters> {
  const query = fromForm(new URL(request.url).searchParams);
  if (request.method !== "POST") return query;

  // `curl -d '{…}'` sends JSON under a form's content type, so the body itself decides.
  const bytes = await readBytes(request, MAX_JSON_BYTES);
  const text = bytes.toString();
  if (!/^\s*[{[]/.test(text)) return { ...query, ...fromForm(new URLSearchParams(text)) };
  const given = Object.entries(parseJsonObject(bytes)).filter(([, value]) => value !== null);
  return { ...query, ...Object.fromEntries(given) };
}

function fromForm(form: URLSearchParams): CkanParameters {
  const fields = valuesByName(form).map(([name, all]) => [name, all.length > 1 ? all : all[0]]);
  return storable(Object.fromEntries(fields)) as CkanParameters;
}
