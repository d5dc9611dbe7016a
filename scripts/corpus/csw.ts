import csw from "@/lib/harvesters/csw";
import { getCapabilities } from "@/lib/harvesters/csw/requests";
import { createHttpClient } from "@/lib/http/client";
import { parseXml } from "@/lib/xml/parse";
import { searchResults } from "@/test/sources/csw";
import { type CorpusCheck, differences } from "./check";
import { type ExpectedXml, inspect, replay } from "./replay-xml";

interface Expected extends ExpectedXml {
  outputSchemas?: string[];
  paging?: { numberOfRecordsMatched: number };
}

export default {
  protocol: "csw",
  async check({ bytes, expected }) {
    if (expected.kind === "GetCapabilities") {
      return inspect(
        () => bytes,
        async (url) => {
          const { schemas } = await getCapabilities(createHttpClient(), url);
          return { schemas: [schemas.sort(), expected.outputSchemas?.sort()] };
        },
      );
    }

    const single = expected.kind.startsWith("GetRecordById") && parseXml(bytes.toString()).one("*");
    const page = single ? searchResults([single.toXml()], 1, 0) : bytes;
    const matched = expected.paging?.numberOfRecordsMatched;
    const { items, problems, total } = await replay(
      csw,
      ({ searchParams }) =>
        expected.error || searchParams.get("startPosition") === "1"
          ? page
          : searchResults([], matched ?? 0, 0),
      expected,
    );
    return { items, problems: [...problems, ...differences({ total: [total, matched] })] };
  },
} satisfies CorpusCheck<Expected>;
