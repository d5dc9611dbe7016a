import sensorThings from "@/lib/harvesters/sensorthings";
import type { CorpusCheck } from "./check";
import { comparePage, type ExpectedJson, rehosted, replay } from "./replay-json";

export default {
  protocol: "sensorthings",
  async check({ bytes, expected }) {
    const entity = expected.kind.includes("/Datastreams") ? "Datastreams" : "Things";
    const result = await replay(
      sensorThings,
      "/sample/v1.1",
      (url) => (url.pathname === `/sample/v1.1/${entity}` ? rehosted(bytes, url.origin) : undefined),
      { entity },
    );
    return comparePage(result, expected);
  },
} satisfies CorpusCheck<ExpectedJson>;
