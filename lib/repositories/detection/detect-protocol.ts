import { setTimeout as sleep } from "node:timers/promises";
import type { Harvester } from "@/lib/harvesters/harvester";
import { allHarvesters } from "@/lib/harvesters/registry";
import type { HttpClient, HttpClientOptions } from "@/lib/http/types";
import { redactUrl } from "@/lib/http/url-secrets";
import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import type { Actor } from "@/lib/model/account/actor";
import { SourceError } from "@/lib/model/errors";
import type { CandidateView, DetectInput, Detection } from "@/lib/model/repository/discovery";
import { cleanText, truncate } from "@/lib/model/text/clean-text";
import { readAddress } from "../read-address";
import { admit } from "./admit";
import { findSite, type Place, type Site } from "./find-site";
import { probingClients } from "./probing-client";
import { isProven, rankCandidates } from "./rank-candidates";

const DEADLINE_MS = 8000;
/** Once one harvester has found something, the others get this much longer to do better. */
const GRACE_MS = 2000;
const NOTHING_FOUND = message("repositories.detection.nothingFound");

/** Asks every harvester to look for its endpoint around a pasted URL, and ranks what they find. */
export async function detectProtocol(actor: Actor, input: DetectInput): Promise<Detection> {
  await admit(actor, "detect");
  const address = readAddress(input.url);
  const pasted = new URL(address.url);
  const credentials = [...[input.credentials ?? []].flat(), ...address.credentials];
  const client = { authentication: { origin: pasted.origin, credentials } };

  // Credentials go over plain http only if someone typed "http://".
  const mayTryHttp = !/^\W*https?:\/\//i.test(input.url) && credentials.length === 0;
  const [site, harvesters] = await Promise.all([findSite(pasted, mayTryHttp, client), allHarvesters()]);

  const { found, failure = site.failure } = await search(harvesters, site, client);
  const candidates = rankCandidates(found, pasted);
  if (candidates.length > 0) return { url: address.url, candidates };
  const explains = failure && !["not-found", "rejected"].includes(failure.code);
  return { url: address.url, candidates, problem: say(explains ? failure.words : NOTHING_FOUND) };
}

async function search(
  harvesters: Harvester[],
  { places, answeredInMs }: Site,
  client: HttpClientOptions,
): Promise<{ found: CandidateView[]; failure?: SourceError }> {
  const stop = new AbortController();
  const newClient = probingClients(client, { stop, answeredInMs });
  const timers = [setTimeout(() => stop.abort(), DEADLINE_MS)];
  const found: CandidateView[][] = [];

  const searches = harvesters
    .flatMap((harvester) => places.map((place) => ask(harvester, place, newClient())))
    .map(async (search, index) => {
      found[index] = await search;
      if (found[index].some(isProven)) timers.push(setTimeout(() => stop.abort(), GRACE_MS).unref());
    });
  // Stopped requests fail at once, and harvesters then hand in what they have. One that hangs is left behind.
  const abandoned = new Promise((resolve) =>
    stop.signal.addEventListener("abort", () => resolve(sleep(250))),
  );
  await Promise.race([Promise.all(searches), abandoned]);

  timers.forEach(clearTimeout);
  stop.abort();
  const { reason } = stop.signal;
  return { found: found.flat(), failure: reason instanceof SourceError ? reason : undefined };
}

async function ask(harvester: Harvester, { url, page }: Place, http: HttpClient): Promise<CandidateView[]> {
  try {
    const candidates = (await harvester.detect?.({ url: new URL(url), page, http })) ?? [];
    return candidates.map(({ url, confidence, title, options = {}, note }) => ({
      protocol: harvester.info.id,
      protocolTitle: harvester.info.title,
      url: redactUrl(new URL(url)),
      confidence: Number(confidence.toFixed(2)),
      title: cleanText(title && truncate(title, 200)),
      options,
      note: cleanText(note && say(note)),
    }));
  } catch {
    // Whatever stopped it, this harvester has not found its protocol here.
    return [];
  }
}
