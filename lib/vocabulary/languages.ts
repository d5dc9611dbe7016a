import { LRUCache } from "lru-cache";
import { EU_AUTHORITY, type Find, finder, type Term } from "./terms";

// Made on first use, because loading a locale would slow the start of every command.
let names: Intl.DisplayNames | undefined;

const known = new LRUCache<string, { tag?: string }>({
  max: 1000,
  memoMethod(code) {
    names ??= new Intl.DisplayNames("en", { type: "language", fallback: "none" });
    try {
      const [tag] = Intl.getCanonicalLocales(code.slice(code.lastIndexOf("/") + 1).replace("_", "-"));
      return tag && names.of(tag) ? { tag } : {};
    } catch {
      return {};
    }
  },
});

/** The usual tag for a code such as "ger" or "de_CH", or a vocabulary's URI that ends in one. */
export function languageTag(code: string): string | undefined {
  return known.memo(code).tag;
}

export function languageName(code: string, locale: string): string {
  const tag = languageTag(code);
  return (tag && new Intl.DisplayNames(locale, { type: "language" }).of(tag)) ?? code;
}

/** From the EU's list (Publications Office, CC BY 4.0). After a colon is ISO 639-2/B, where that differs. */
const EU_LANGUAGES = `AFR AMH ARA AYM AZE BEL BEN BIS BOD:tib BOS BRE BUL CAT CES:cze CHA COR COS CSB
  CYM:wel DAN DEU:ger DIV DSB DZO ELL:gre ENG EPO EST EUS:baq EWE FAO FAS:per FIJ FIL
  FIN FRA:fre FRY FUR GLA GLE GLG GLV GRN HAT HEB HIN HMO HRV HSB HUN HYE:arm IBO INA
  IND ISL:ice ITA JPN KAL KAT:geo KAZ KHM KIN KIR KON KOR KUR LAO LAT LAV LIN LIT LTZ
  MAH MKD:mac MLG MLT MON MRI:mao MSA:may MUL MYA:bur NAU NBL NEP NLD:dut NNO NOB NOR
  NYA OCI OSS PAN PAP POL POR PUS QUE ROH RON:rum RUN RUS SAG SCO SIN SLK:slo SLV SME
  SMO SOM SOT SPA SQI:alb SRP SSW SWA SWE TAM TGK THA TIR TON TSN TSO TUK TUR UKR URD
  UZB VEN VIE WLN WOL XHO YID YUE ZHO:chi ZUL ZXX`;

export interface Language extends Term {
  /** Such as "de". */
  tag: string;
  /** Such as "ger", as INSPIRE wants it. */
  bibliographic: string;
}

let byTag: Map<string, Language> | undefined;

function euLanguages(): Map<string, Language> {
  return (byTag ??= new Map(
    EU_LANGUAGES.split(/\s+/).map((codes) => {
      const [code = "", bibliographic = code.toLowerCase()] = codes.split(":");
      const tag = languageTag(code) ?? code;
      const label = names?.of(tag) ?? code;
      return [tag, { uri: `${EU_AUTHORITY}/language/${code}`, code, label, tag, bibliographic }];
    }),
  ));
}

const byName = finder(() =>
  [...euLanguages().values()].map((language) => [language, languageName(language.tag, language.tag)]),
);

/** By any code or URI that `languageTag` reads, or by its name in English or in itself. */
export const findLanguage: Find<Language> = (text) =>
  (text && euLanguages().get(languageTag(text)?.split("-")[0] ?? "")) || byName(text);

/** The language to show: untagged text, else the first wanted one, else English, else the lowest tag. */
export function mainLanguage(texts: ReadonlyMap<string, unknown>, wanted: readonly string[] = []): string {
  if (texts.has("")) return "";
  return [...wanted, "en"].find((tag) => texts.has(tag)) ?? [...texts.keys()].sort()[0] ?? "";
}
