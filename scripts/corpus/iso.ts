import waf from "@/lib/harvesters/waf";
import { indexPage } from "@/test/sources/waf";
import { type CorpusCheck, differences } from "./check";
import { type ExpectedXml, replay } from "./replay-xml";

export default {
  protocol: "waf",
  async check({ name, bytes, expected }) {
    // A web folder knows a record by its path, and keeps the record's own identifier among its others.
    const first = expected.first && { ...expected.first, identifier: name };
    const handler = ({ pathname }: URL) => (pathname === "/" ? indexPage([[name]]) : bytes);
    const { items, problems, datasets } = await replay(waf, handler, { ...expected, first });
    const own = differences({
      "own identifier": [datasets[0]?.document.identifiers[0], expected.first?.identifier ?? undefined],
    });
    return { items, problems: [...problems, ...own] };
  },
} satisfies CorpusCheck<ExpectedXml>;
