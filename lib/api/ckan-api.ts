import { datastoreActions } from "@/lib/datastore/compat/ckan-actions";
import { readActions } from "@/lib/feeds/ckan/actions";
import { publicUrl } from "@/lib/feeds/identity";
import { FEED_HEADERS } from "@/lib/feeds/replies";
import { log } from "@/lib/log";
import { type CkanFailure, type CkanParameters, toCkanFailure } from "@/lib/model/ckan-action";
import { AppError } from "@/lib/model/errors";
import { MAX_JSON_BYTES, parseJsonObject, readBytes, storable } from "./read-body";
import { valuesByName } from "./read-input";

const ACTIONS = new Map(Object.entries({ ...readActions, ...datastoreActions }));

/** Runs one action of CKAN's API and wraps the outcome in CKAN's envelope. Every action only reads. */
export async function answerCkanAction(request: Request, name: string): Promise<Response> {
  const help = publicUrl("/api/docs");
  const fail = ({ status, error }: CkanFailure): Response =>
    Response.json({ help, success: false, error }, { status, headers: FEED_HEADERS });

  const action = ACTIONS.get(name);
  if (!action) {
    const message = `Action name not known. This portal has ${[...ACTIONS.keys()].join(", ")}.`;
    return fail({ status: 400, error: { __type: "Bad Request", message } });
  }
  try {
    const result = await action(await parametersOf(request), request);
    return Response.json({ help, success: true, result }, { headers: FEED_HEADERS });
  } catch (error) {
    if (error instanceof AppError) return fail(toCkanFailure(error));
    log().error({ err: error, action: name }, "A CKAN action failed");
    return fail({
      status: 500,
      error: { __type: "Internal Server Error", message: "Something went wrong here." },
    });
  }
}

export function allowOtherSites(): Response {
  const allowed = {
    "access-control-allow-methods": "GET, POST",
    "access-control-allow-headers": "Content-Type, Authorization",
  };
  return new Response(null, { status: 204, headers: { ...FEED_HEADERS, ...allowed } });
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
