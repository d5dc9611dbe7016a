import sdmx from "@/lib/harvesters/sdmx";
import { type CorpusCheck, differences } from "./check";
import { type ExpectedXml, replay } from "./replay-xml";

export default {
  protocol: "sdmx",
  async check({ bytes, expected }) {
    // The stored identity leaves out the version, so that a new version is an update.
    const [, identifier = null, version] = /^(.+)\((.+)\)$/.exec(expected.first?.identifier ?? "") ?? [];
    const first = expected.first && { ...expected.first, identifier };
    const { items, problems, datasets } = await replay(sdmx, () => bytes, { ...expected, first });
    return {
      items,
      problems: [...problems, ...differences({ version: [datasets[0]?.document.version, version] })],
    };
  },
} satisfies CorpusCheck<ExpectedXml>;
