import ckan from "@/lib/harvesters/ckan";
import { type CorpusCheck, differences } from "./check";
import { type ExpectedCatalog, firstTitleProblems } from "./expected-catalog";
import { harvestServed } from "./harvest-served";

interface Reply {
  success?: boolean;
  result?: { count?: number; results?: unknown[] };
}

export default {
  protocol: "ckan",
  async check({ bytes, expected }) {
    const reply = JSON.parse(bytes.toString()) as Reply;
    const isBare = reply.success === undefined;
    const { items, datasets, skipped, total, error } = await harvestServed(ckan, ({ searchParams }) => {
      if (isBare) return { success: true, result: { count: 1, results: [reply] } };
      const isFirst = searchParams.get("start") === "0" && !searchParams.has("fq");
      return isFirst ? bytes : { success: true, result: { count: reply.result?.count, results: [] } };
    });

    return {
      items,
      problems: [
        ...differences({
          refused: [error?.message.includes(expected.error ?? "") ?? false, !!expected.error],
          datasets: [datasets.length, expected.datasets],
          skipped: [skipped.length, expected.skipped],
          total: [total, expected.total],
          resources: [datasets.flatMap((item) => item.document.distributions).length, expected.resources],
          identifier: [datasets[0]?.remoteId, expected.first?.identifier],
        }),
        ...firstTitleProblems(datasets[0]?.document, expected),
      ],
    };
  },
} satisfies CorpusCheck<ExpectedCatalog & { resources?: number }>;
