import { z } from "zod";
import { isPassing } from "@/lib/http/failures";
import { SourceError } from "@/lib/model/errors";
import type { GatherContext, ListingEnd, Page } from "../harvester";
import { isRefusalStatus } from "../shared/xml/request";
import { mergeOffers, type Offer, offersIn } from "./offers";
import { getCapabilities, Service } from "./services";

const Offered = z.array(Service).optional().catch(undefined);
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
  const before = Offered.parse(context.memory);
  const offered = new Map<Service, Offer[]>();
  const failures = new Map<Service, SourceError>();

  for (const service of Service.options.filter((each) => options.services.includes(each))) {
    try {
      const retries = before && !before.includes(service) ? 0 : undefined;
      offered.set(service, offersIn(await getCapabilities(http, url, service, { retries }), service));
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      // A host that is down or has shut the door need not be asked twice more.
      if (before?.includes(service) && offered.size === 0 && (isPassing(error) || error.status)) throw error;
      failures.set(service, error);
    }
  }

  const errors = [...failures.values()];
  if (offered.size === 0) throw errors.find((error) => !saysNotOffered(error)) ?? errors[0];

  // Listing the others alone would strip this service's links from every dataset that they share.
  const lost = before?.find((service) => failures.has(service));
  if (lost) {
    const advice = "If it is gone for good, take it out of the repository's services.";
    return {
      coverage: "incomplete",
      reason: `The ${lost} worked last time but not now. ${failures.get(lost)?.message} ${advice}`,
    };
  }

  const entries = mergeOffers([...offered.values()]);
  yield { entries, total: entries.length };
  const memory = [...offered.keys()];
  const [doubtful, doubt] = (!before && [...failures].find(([, error]) => !saysNotOffered(error))) || [];
  return doubt
    ? {
        coverage: "unproven",
        reason: `It is not known whether there is a ${doubtful}. ${doubt.message}`,
        memory,
      }
    : { coverage: "complete", memory };
}
