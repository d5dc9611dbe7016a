import { readFile } from "node:fs/promises";
import { join } from "node:path";
import dcat from "@/lib/harvesters/dcat";
import { type DatasetKind, kindOf } from "@/lib/model/dataset/dataset";
import { type CorpusCheck, differences } from "./check";
import { type ExpectedCatalog, firstTitleProblems } from "./expected-catalog";
import { harvestServed } from "./harvest-served";

interface Expected extends ExpectedCatalog {
  series?: number;
  distributions?: number;
  next?: string;
}

const EMPTY_PAGE = "<> a <http://www.w3.org/ns/dcat#Catalog> .";

export default {
  protocol: "dcat",
  async check({ name, bytes, expected, directory }) {
    // Links to the next page and to a context name live hosts, so they are pointed at this server.
    const { items, datasets, skipped, failed, error, requests } = await harvestServed(
      dcat,
      ({ origin, pathname }) => {
        if (pathname === "/next") return EMPTY_PAGE;
        if (pathname === "/context")
          return readFile(join(directory, name.replace(/\.jsonld$/, ".context.jsonld")));
        if (!name.endsWith(".jsonld")) return bytes;
        const text = bytes.toString().replace(/("@context":\s*")https?:[^"]+/, `$1${origin}/context`);
        return expected.next ? text.replaceAll(expected.next, `${origin}/next`) : text;
      },
    );

    const isCatalog = !expected.error && !name.includes(".context.");
    const ofKind = (kind: DatasetKind): typeof datasets =>
      datasets.filter(({ document }) => kindOf(document) === kind);
    const plain = ofKind("dataset");
    const first = plain.find(({ remoteId }) => remoteId === expected.first?.identifier);
    // Version 1.0's `webService` becomes a distribution too, which the expected count leaves out.
    const services = datasets.filter(({ original }) => original.includes('"webService":"')).length;
    const distributions = datasets.flatMap(({ document }) => document.distributions).length - services;
    return {
      items,
      problems: [
        ...differences({
          error: [
            isCatalog ? (error?.message ?? null) : !!error?.message.includes(expected.error ?? ""),
            isCatalog ? null : true,
          ],
          // A record that lacks an identifier or a title is counted there, and reported here.
          datasets: [plain.length + failed.length, expected.datasets],
          series: [ofKind("series").length, expected.series ?? 0],
          // The corpus counts services as skipped.
          services: [ofKind("service").length, expected.skipped],
          skipped: [skipped.length, 0],
          distributions: [distributions, failed.length ? undefined : expected.distributions],
          next: [requests.some(({ pathname }) => pathname === "/next"), !!expected.next],
        }),
        ...(expected.first?.identifier ? firstTitleProblems(first?.document, expected) : []),
      ],
    };
  },
} satisfies CorpusCheck<Expected>;
