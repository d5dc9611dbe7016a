import oaiPmh from "@/lib/harvesters/oai-pmh";
import { ask, type Verb } from "@/lib/harvesters/oai-pmh/requests";
import { createHttpClient } from "@/lib/http/client";
import { parseXml } from "@/lib/xml/parse";
import { oaiReply } from "@/test/sources/oai-pmh";
import type { Handler } from "@/test/support/serve";
import { type CorpusCheck, differences } from "./check";
import { type ExpectedXml, inspect, replay } from "./replay-xml";

interface Expected extends ExpectedXml {
  httpStatus?: number;
  resumptionToken?: string | null;
  granularity?: string;
  prefixes?: string[];
  sets?: number;
}

export default {
  protocol: "oai-pmh",
  async check({ bytes, expected }) {
    if (/^(Identify|ListMetadataFormats|ListSets)$/.test(expected.kind)) {
      return inspect(
        () => bytes,
        async (url) => {
          const { answer } = await ask({ http: createHttpClient(), url }, expected.kind as Verb);
          return {
            granularity: [answer.text("granularity"), expected.granularity],
            prefixes: [answer.texts("metadataFormat/metadataPrefix"), expected.prefixes],
            sets: [answer.all("set").length, expected.sets],
            token: [answer.text("resumptionToken"), expected.resumptionToken],
          };
        },
      );
    }

    const root = parseXml(bytes.toString());
    const page = root.name === "record" ? oaiReply(`<ListRecords>${root.toXml()}</ListRecords>`) : bytes;
    let token: string | null = null;
    const handler: Handler = ({ searchParams }, response) => {
      token = searchParams.get("resumptionToken");
      return token ? oaiReply("<ListRecords/>") : response.writeHead(expected.httpStatus ?? 200).end(page);
    };
    // The protocol calls it an error, but it means an empty list.
    const error = expected.error === "noRecordsMatch" ? undefined : expected.error;
    const { items, problems } = await replay(oaiPmh, handler, { ...expected, error });
    return {
      items,
      problems: [...problems, ...differences({ token: [token, expected.resumptionToken || null] })],
    };
  },
} satisfies CorpusCheck<Expected>;
