import { escapeUTF8 } from "entities";
import { isDeclaration } from "@/lib/xml/element";
import { parseXml } from "@/lib/xml/parse";
import { element, xmlText } from "../xml";
import { downgrade } from "./downgrade";
import { Markup } from "./markup";
import { GML, NAMESPACES, ORDER } from "./schema";
import { each, nil } from "./values";

const GMI = "http://www.isotc211.org/2005/gmi";
const ISO_19115_3 = "http://standards.iso.org/iso/19115/-3/";
const IS_RECORD = /^M[DI]_Metadata$/;
const OFTEN_UNDECLARED = new Map([
  ["gml", GML],
  ["gmi", GMI],
]);
const STANDARD: ReadonlyMap<string, string> = new Map(Object.entries(NAMESPACES));

const COMMENT_OR_CDATA = /<!--[^]*?-->|<\?[^]*?\?>|<!\[CDATA\[([^]*?)\]\]>/g;
const DECLARATION = /xmlns:([\w.-]+)\s*=\s*["']([^"'<]*)/g;
const NAME = String.raw`[A-Za-z_][\w.-]*(?::[A-Za-z_][\w.-]*)?`;
const VALUE = String.raw`\s*=\s*(?:"[^"<]*"|'[^'<]*')`;
const ATTRIBUTE = String.raw`\s+(${NAME})${VALUE}(?!(?:\s+${NAME}${VALUE})*?\s+\1\s*=)`;
/** What our parser forgives and a client's would not, such as an attribute that is given twice. */
const FAULTY_TAG = new RegExp(String.raw`<(?!/${NAME}\s*>|${NAME}(?:${ATTRIBUTE})*\s*/?>)`);
const OTHER_PREFIX = String.raw`(?!(?:${[...STANDARD.keys()].join("|")}|xml|xmlns):)([\w.-]+):`;
/** An attribute is sought from its end, since there are far fewer of those than tags. */
const OTHER_PREFIXES = new RegExp(
  String.raw`<${OTHER_PREFIX}|=(?<=(?:["']|<[\w:.-]+)\s+${OTHER_PREFIX}[\w.-]+\s*=)`,
  "g",
);
/** A national profile's own class names the ISO class that it extends. */
const PROFILE_CLASS = /isoType\s*=\s*["'](?:gmd:|srv:)?(\w+)["'](?<=<([\w:.-]+)\s[^<>]*)/g;

/**
 * A stored original as a `gmd:MD_Metadata` that declares ISO's usual prefixes, and that any parser can read.
 * Undefined for any other standard, and for a record that cannot be made so: one fault costs a client its page.
 */
export function asGmd(original: string): string | undefined {
  if (!original.includes(NAMESPACES.gmd) && !original.includes(ISO_19115_3)) return undefined;
  const xml = unwrapped(original)
    ?.replace(COMMENT_OR_CDATA, (_, data: string = "") => escapeUTF8(data))
    .replaceAll("]]>", "]]&gt;")
    .trim();
  if (!xml || FAULTY_TAG.test(xml)) return undefined;

  const root = new Markup(withIsoClasses(xml));
  const prefix = root.qualifiedName.slice(0, -root.name.length - 1);
  const declaration = prefix ? `xmlns:${prefix}` : "xmlns";
  const namespace = root.attributes.find(([name]) => name === declaration)?.[1] ?? STANDARD.get(prefix) ?? "";
  if (namespace.startsWith(ISO_19115_3)) return IS_RECORD.test(root.name) ? downgrade(root) : undefined;
  if (namespace !== NAMESPACES.gmd && namespace !== GMI) return undefined;
  const record = IS_RECORD.test(root.name) ? root : recordOfSeries(root);
  return record && withGmdRoot(record);
}

/** OAI-PMH's record stands in an envelope. */
const unwrapped = (original: string): string | undefined =>
  /^<(?:[\w.-]+:)?record[\s>]/.test(original) ? parseXml(original).one("metadata/*")?.toXml() : original;

/** An aggregate holds its own record beside its members'. Turned inside out, its record holds the rest. */
function recordOfSeries(aggregate: Markup): Markup | undefined {
  const [record] = aggregate.all("seriesMetadata/*");
  if (!record || !IS_RECORD.test(record.name)) return undefined;
  const own = new Set(record.attributes.map(([name]) => name));
  const inherited = aggregate.attributes.filter(([name]) => isDeclaration(name) && !own.has(name));
  const declarations = each(inherited, ([name, uri]) => ` ${name}="${xmlText(uri)}"`);
  record.startTag = record.startTag.replace(/\/?>$/, (end) => declarations + end);

  aggregate.replace("seriesMetadata", nil("gmd:seriesMetadata", "inapplicable"), [
    "composedOf",
    "seriesMetadata",
  ]);
  record.add("series", element("gmd:series", String(aggregate)), ORDER.metadata);
  return record;
}

function withGmdRoot(record: Markup): string | undefined {
  const whole = String(record);
  // OWSLib takes an `MD_Metadata` at any depth for one more result, and passes over ISO 19115-2's name for it.
  const inside = whole.slice(record.qualifiedName.length + 1, whole.lastIndexOf("<"));
  const rest = inside.includes("MD_Metadata")
    ? inside.replace(/(<\/?)(?:[\w.-]+:)?MD_Metadata(?=[\s/>])/g, "$1gmi:MI_Metadata")
    : inside;

  const tags = `<gmd:MD_Metadata${rest}`;
  const declared = new Map<string, string>();
  for (const [, prefix = "", uri = ""] of tags.matchAll(DECLARATION)) {
    if (!uri || uri !== (STANDARD.get(prefix) ?? uri)) return undefined;
    if (!declared.has(prefix)) declared.set(prefix, uri);
  }
  const onRoot = new Set(record.attributes.map(([name]) => name));
  const used = Array.from(
    tags.matchAll(OTHER_PREFIXES),
    ([, ofElement, ofAttribute]) => ofElement ?? ofAttribute ?? "",
  );
  let declarations = "";
  for (const prefix of new Set([...STANDARD.keys(), ...used])) {
    const uri = STANDARD.get(prefix) ?? declared.get(prefix) ?? OFTEN_UNDECLARED.get(prefix);
    if (!uri) return undefined;
    if (!onRoot.has(`xmlns:${prefix}`)) declarations += ` xmlns:${prefix}="${uri}"`;
  }
  return `<gmd:MD_Metadata${declarations}${rest}</gmd:MD_Metadata>`;
}

/** Clients look for ISO's own names. What a profile adds inside a class stays, for those who know it. */
function withIsoClasses(xml: string): string {
  const classes = new Map(Array.from(xml.matchAll(PROFILE_CLASS), ([, iso = "", own = ""]) => [own, iso]));
  if (classes.size === 0) return xml;
  return xml
    .replace(/(<\/?)([\w:.-]+)/g, (tag, opening: string, name: string) => {
      const iso = classes.get(name);
      return iso ? `${opening}${iso.startsWith("SV_") ? "srv" : "gmd"}:${iso}` : tag;
    })
    .replace(/\s[\w.-]+:isoType\s*=\s*["'](?:gmd:|srv:)?\w+["'](?<=<[^<>]*)/g, "");
}
