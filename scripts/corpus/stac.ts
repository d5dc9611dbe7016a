import { readFile } from "node:fs/promises";
import { join } from "node:path";
import stac from "@/lib/harvesters/stac";
import { type CorpusCheck, differences } from "./check";
import { checkOgcDocument, comparePage, type ExpectedJson, replay } from "./replay-json";

export default {
  protocol: "stac",
  async check(file) {
    const { name, directory, expected } = file;
    if (!expected.kind.includes("static")) return checkOgcDocument(stac, file);

    const result = await replay(stac, `/${name}`, ({ pathname }) =>
      readFile(join(directory, pathname)).catch(() => undefined),
    );
    if (!expected.childLinks) return comparePage(result, expected);

    // The children are files of the corpus too, and count in the report there.
    const problems = differences({
      "datasets in the tree": [result.datasets.length, expected.childLinks],
      coverage: [result.end?.coverage, "complete"],
    });
    return { items: [], problems };
  },
} satisfies CorpusCheck<ExpectedJson & { childLinks?: number }>;
