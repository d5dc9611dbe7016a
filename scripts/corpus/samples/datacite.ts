import datacite from "@/lib/harvesters/datacite";
import { harvestServed } from "../harvest-served";
import type { SampleReader } from "./sample";

export default {
  protocol: "datacite",
  async read({ bytes, expected }) {
    const { data } = JSON.parse(bytes.toString()) as { data: unknown };
    // A reply with no titles is a census, which the harvester reads as its list of identifiers.
    const isCensus = expected.title === null;
    const harvester = isCensus
      ? ({ ...datacite, gather: (context) => datacite.listIdentifiers!(context) } satisfies typeof datacite)
      : datacite;
    // Each sample stands for a whole listing, and the manifest counts DOIs of every kind.
    const { items, error } = await harvestServed(harvester, () => ({ data: [data].flat() }), {
      path: "/dois?client-id=sample.client",
      options: { keepAll: true, versionsAndFiles: true },
    });
    if (error) throw error;
    const named = items.filter(({ kind }) => kind === "unchanged").length;
    return { items, counted: isCensus ? { datasets: named, title: null } : undefined };
  },
} satisfies SampleReader;
