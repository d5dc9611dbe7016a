import { z } from "zod";
import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import type { Entry, GatherContext, ListingEnd, Page } from "../harvester";
import { inBatches, lengthToRead, ONLY_THE_START, readEach } from "../shared/in-batches";
import { isRefusalStatus } from "../shared/xml/request";
import { type ListedOffer, mergeOffers, type Offer, offersIn } from "./offers";
import { type Capabilities, getCapabilities, Service } from "./services";

/** The datasets that each service offered in the last clean run. */
const Memory = z.partialRecord(Service, z.array(z.string())).optional().catch(undefined);
/** What comes back when a server is asked for a service that it does not have. */
const NOT_OFFERED = [
  "source-exception",
  "unexpected-document",
  "html-page",
  "not-xml",
  "unauthorized",
  "forbidden",
];

const saysNotOffered = ({ code, status }: SourceError): boolean =>
  NOT_OFFERED.includes(code) || isRefusalStatus(status);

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

  for (const service of Service.options.filter((each) => options.services.includes(each))) {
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
      // The first service names the datasets, so without it the others would list them under new names.
      if (before?.[service] && offered.size === 0) throw error;
      failures.set(service, error);
    }
  }

  const errors = [...failures.values()];
  if (offered.size === 0) throw errors.find((error) => !saysNotOffered(error)) ?? errors[0];

  const entries = mergeOffers([...offered.values()]);
  function* pagesOf(listed: Entry<ListedOffer[]>[], more: Partial<Page<Offer[]>>): Generator<Page<Offer[]>> {
    const lengthRead = (): number => documents.reduce((sum, { scratch }) => sum + scratch.read, 0);
    const records = readEach(listed, (offers) => offers.map((offer) => offer.read()));
    for (const { entries } of inBatches(records, lengthRead)) yield { ...more, entries };
  }

  if (documents.some(({ isWhole }) => !isWhole)) {
    yield* pagesOf(entries, { caveat: ONLY_THE_START });
    return { coverage: "incomplete", reason: ONLY_THE_START };
  }

  const lost = [...failures].filter(([service]) => before?.[service]);
  if (lost[0]) {
    // Importing what is left of a shared dataset would strip it of the failed service's link.
    const shared = new Set(lost.flatMap(([service]) => before?.[service] ?? []));
    const leftAlone = { skip: message("harvesters.ows.leftAlone") };
    yield* pagesOf(
      entries.map((entry) => (shared.has(entry.remoteId ?? "") ? leftAlone : entry)),
      {},
    );
    const [service, { words: cause }] = lost[0];
    return { coverage: "incomplete", reason: message("harvesters.ows.serviceLost", { service, cause }) };
  }

  yield* pagesOf(entries, { total: entries.length });
  const memory = Object.fromEntries(
    [...offered.keys()].map((service) => [service, offeredBy(service, entries)]),
  );
  const doubt = !before && [...failures].find(([, error]) => !saysNotOffered(error));
  return doubt
    ? {
        coverage: "unproven",
        reason: message("harvesters.ows.serviceUnknown", { service: doubt[0], cause: doubt[1].words }),
        memory,
      }
    : { coverage: "complete", memory };
}

function offeredBy(service: Service, entries: Entry<ListedOffer[]>[]): string[] {
  return entries.flatMap((entry) =>
    "raw" in entry && entry.raw.some((offer) => offer.service === service) ? entry.remoteId : [],
  );
}
