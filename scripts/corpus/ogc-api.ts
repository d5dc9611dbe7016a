import ogcApi from "@/lib/harvesters/ogc-api";
import type { CorpusCheck } from "./check";
import { checkOgcDocument, type ExpectedJson } from "./replay-json";

export default {
  protocol: "ogc-api",
  check: (file) => checkOgcDocument(ogcApi, file),
} satisfies CorpusCheck<ExpectedJson>;
