import { z } from "zod";
import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import type { Entry, Gap, GatherContext, ListingEnd, Page } from "../harvester";
import { gapOf } from "../shared/failures";
import { inBatches, lengthToRead, ONLY_THE_START, readEach } from "../shared/in-batches";
import { isRefusalStatus, ProtocolError } from "../shared/xml/request";
import { type ListedOffer, mergeOffers, type Offer, offersIn } from "./offers";
import { type Capabilities, getCapabilities, isTileFile, Service } from "./services";

/** The datasets that each service offered in the last clean run. */
const Memory = z.partialRecord(Service, z.array(z.string())).optional().catch(undefined);
/** What comes back when a server is asked for a service that it does not have. */
const NOT_OFFERED = ["unexpected-document", "html-page", "not-xml", "unauthorized", "forbidden"];
/** An exception about the request, as against one about a layer or a file that is broken. */
const ABOUT_THE_REQUEST =
  /\bservice\b|\brequest\b|\bonly W[A-Z]+S\b|disabled|unknown|unsupported|not (?:offered|enabled|supported|implemented|allowed)|Parameter|NotSupported|InvalidRequest/i;

const isBroken = (error: SourceError): boolean =>
  error instanceof ProtocolError && (/ for layer: /.test(error.said) || !ABOUT_THE_REQUEST.test(error.said));

const saysNotOffered = (error: SourceError): boolean =>
  error instanceof ProtocolError
    ? !isBroken(error)
    : NOT_OFFERED.includes(error.code) || isRefusalStatus(error.status);

type Context = GatherContext<{ services: Service[] }>;
type Listing = AsyncGenerator<Page<Offer[]>, ListingEnd>;

export async function* readServices(context: Context): Listing {
  const documents: Capabilities["document"][] = [];
  try {
    return yield* listOffers(context, documents);
  } finally {
    for (const document of documents) document.close();
  }
}

/** Adds each document that it opens to `documents`. */
async function* listOffers(context: Context, documents: Capabilities["document"][]): Listing {
  const { http, url, options } = context;
  const before = Memory.parse(context.memory);
  const offered = new Map<Service, ListedOffer[]>();
  const failures = new Map<Service, SourceError>();

  const wanted = isTileFile(url) ? ["WMTS"] : options.services;
  for (const service of Service.options.filter((each) => wanted.includes(each))) {
    try {
      const retries = before && !before[service] ? 0 : undefined;
      const capabilities = await getCapabilities(http, url, service, {
        retries,
        maxLength: lengthToRead(context),
      });
      documents.push(capabilities.document);
      offered.set(service, offersIn(capabilities, service));
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      failures.set(service, error);
    }
  }

  const errors = [...failures.values()];
  const [lost] = [...failures].filter(([service]) => before?.[service]);
  if (offered.size === 0) throw lost?.[1] ?? errors.find((error) => !saysNotOffered(error)) ?? errors[0];

  // What a failed service offered last time takes part by name, so that the others' datasets keep theirs.
  const remembered = (service: Service): ListedOffer[] =>
    failures.has(service) ? (before?.[service] ?? []).map((name) => ({ service, name })) : [];
  const entries = mergeOffers(
    Service.options.map((service) => offered.get(service) ?? remembered(service)),
    new Set(Object.values(before ?? {}).flat()),
  );
  function* pagesOf(listed: Entry<ListedOffer[]>[], more: Partial<Page<Offer[]>>): Generator<Page<Offer[]>> {
    const lengthRead = (): number => documents.reduce((sum, { scratch }) => sum + scratch.read, 0);
    const records = readEach(listed.map(unlessPartlyUnread), (offers) =>
      offers.flatMap((offer) => offer.read?.() ?? []),
    );
    for (const { entries } of inBatches(records, lengthRead)) yield { ...more, entries };
  }

  if (documents.some(({ isWhole }) => !isWhole)) {
    yield* pagesOf(entries, { caveat: ONLY_THE_START });
    return { coverage: "incomplete", reason: ONLY_THE_START };
  }

  yield* pagesOf(entries, { expected: entries.length });
  const known = Service.options.filter((service) => offered.has(service) || remembered(service).length > 0);
  const memory = Object.fromEntries(known.map((service) => [service, offeredBy(service, entries)]));
  const gaps = [...failures].flatMap(([service, error]): Gap | [] => {
    const facts = { service, cause: error.fact };
    if (before?.[service])
      return gapOf(`${service}/`, error, () => message("harvesters.ows.serviceLost", facts));
    // Map servers refuse a tile service in any words, since most have never heard of one.
    return isBroken(error) && service !== "WMTS"
      ? { part: `${service}/`, reason: message("harvesters.ows.serviceBroken", facts), remedy: "source" }
      : [];
  });
  const learned = { memory, gaps: gaps.length > 0 ? gaps : undefined };

  const doubt = !before && [...failures].find(([, error]) => !saysNotOffered(error) && !isBroken(error));
  if (!doubt) return { coverage: "complete", ...learned };
  const reason = message("harvesters.ows.serviceUnknown", { service: doubt[0], cause: doubt[1].words });
  return { coverage: "unproven", reason, ...learned };
}

/** Importing what is left of a shared dataset would strip it of the failed service's link. */
function unlessPartlyUnread(entry: Entry<ListedOffer[]>): Entry<ListedOffer[]> {
  if (!("raw" in entry) || entry.raw.every((offer) => offer.read)) return entry;
  return { remoteId: entry.remoteId, skip: message("harvesters.ows.leftAlone"), stays: true };
}

function offeredBy(service: Service, entries: Entry<ListedOffer[]>[]): string[] {
  return entries.flatMap((entry) =>
    "raw" in entry && entry.raw.some((offer) => offer.service === service) ? entry.remoteId : [],
  );
}
