import waf from "@/lib/harvesters/waf";
import { indexPage } from "@/test/sources/waf";
import type { CorpusCheck } from "./check";
import { type ExpectedXml, replay } from "./replay-xml";

export default {
  protocol: "waf",
  check: ({ name, bytes, expected }) =>
    replay(waf, ({ pathname }) => (pathname === "/" ? indexPage([[name]]) : bytes), expected),
} satisfies CorpusCheck<ExpectedXml>;
