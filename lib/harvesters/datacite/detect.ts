import { message } from "@/lib/messages/message";
import type { Candidate, DetectContext } from "../harvester";
import { getObject } from "../shared/json-document";
import { asNumber, asObject, asText } from "../shared/loose-json";
import { apiOf, hasScope, isDatacite, searchOf } from "./scope";

export async function detect(context: DetectContext): Promise<Candidate[]> {
  const client = hasScope(context.url) ? undefined : await clientBehind(context).catch(() => undefined);
  const { href } = searchOf(client ? `${apiOf(context.url)}/clients/${client}` : context.url);
  const query = { "page[size]": 0, "disable-facets": "true" };
  const { body } = await getObject(context.http, href, { query });
  if (!Array.isArray(body.data) || asNumber(asObject(body.meta).totalPages) === undefined) return [];

  const isRefused = isDatacite(href) && !hasScope(href);
  const note = isRefused ? message("harvesters.datacite.noScope") : message("harvesters.datacite.richer");
  return [{ url: href, confidence: 0.96, note }];
}

/** The repository of a DOI's page, or of a page in Commons, which has short names of its own for them. */
async function clientBehind({ url, http }: DetectContext): Promise<string | undefined> {
  const read = async (path: string): Promise<Record<string, unknown>> =>
    asObject((await getObject(http, `${apiOf(url)}/${path}`)).body.data);

  const shortName = /^\/repositories\/(\w+)\/?$/.exec(url.pathname)?.[1];
  if (shortName)
    return asText(asObject((await read(`reference-repositories/${shortName}`)).attributes).clientId);
  const doi = /^\/(?:dois|doi\.org)\/(10\..+)/.exec(url.pathname)?.[1];
  if (!doi) return undefined;
  const { client } = asObject((await read(`dois/${doi}`)).relationships);
  return asText(asObject(asObject(client).data).id);
}
