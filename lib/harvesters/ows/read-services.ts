import { z } from "zod";
import { SourceError } from "@/lib/model/errors";
import type { Entry, GatherContext, ListingEnd, Page } from "../harvester";
import { isRefusalStatus } from "../shared/xml/request";
import { mergeOffers, type Offer, offersIn } from "./offers";
import { getCapabilities, Service } from "./services";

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

export async function* readServices(
  context: GatherContext<{ services: Service[] }>,
): AsyncGenerator<Page<Offer[]>, ListingEnd> {
  const { http, url, options } = context;
  const before = Memory.parse(context.memory);
  const offered = new Map<Service, Offer[]>();
  const failures = new Map<Service, SourceError>();

  for (const service of Service.options.filter((each) => options.services.includes(each))) {
    try {
      const retries = before && !before[service] ? 0 : undefined;
      offered.set(service, offersIn(await getCapabilities(http, url, service, { retries }), service));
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
  const lost = [...failures].filter(([service]) => before?.[service]);
  if (lost[0]) {
    // Importing what is left of a shared dataset would strip it of the failed service's link.
    const shared = new Set(lost.flatMap(([service]) => before?.[service] ?? []));
    const leftAlone = { skip: "One of its services cannot be read, so it stays as it was" };
    yield { entries: entries.map((entry) => (shared.has(entry.remoteId ?? "") ? leftAlone : entry)) };
    const [service, { message }] = lost[0];
    const advice = "If it is gone for good, take it out of the repository's services.";
    return {
      coverage: "incomplete",
      reason: `The ${service} worked last time but not now. ${message} ${advice}`,
    };
  }

  yield { entries, total: entries.length };
  const memory = Object.fromEntries(
    [...offered.keys()].map((service) => [service, offeredBy(service, entries)]),
  );
  const doubt = !before && [...failures].find(([, error]) => !saysNotOffered(error));
  return doubt
    ? {
        coverage: "unproven",
        reason: `It is not known whether there is a ${doubt[0]}. ${doubt[1].message}`,
        memory,
      }
    : { coverage: "complete", memory };
}

function offeredBy(service: Service, entries: Entry<Offer[]>[]): string[] {
  return entries.flatMap((entry) =>
    "raw" in entry && entry.raw.some((offer) => offer.service === service) ? entry.remoteId : [],
  );
}
