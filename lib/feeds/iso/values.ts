import type { Citation } from "@/lib/model/dataset/dataset";
import { element, xmlText } from "../xml";

// An ISO property wraps its value in an element of its type. Each of these gives no markup for no value.

const CODE_LISTS = "http://standards.iso.org/iso/19139/resources/gmxCodelists.xml";

export const each = <Item>(
  items: readonly Item[] | undefined,
  write: (item: Item, index: number) => string,
): string => items?.map(write).join("") ?? "";

/** Stands for a property that the schema demands and the source did not give. */
export const nil = (name: string, reason = "unknown"): string => `<${name} gco:nilReason="${reason}"/>`;

/** `content` is markup. */
export const object = (name: string, type: string, content: string | undefined): string =>
  content ? `<${name}><${type}>${content}</${type}></${name}>` : "";

/** A text, which links to what it names where that has a URI. */
export function words(text: string | undefined, uri?: string): string {
  const href = uri && anyUri(uri);
  if (href) return element("gmx:Anchor", xmlText(text ?? ""), { "xlink:href": href });
  const written = text ?? uri;
  return written ? `<gco:CharacterString>${xmlText(written)}</gco:CharacterString>` : "";
}

export function text(name: string, value: string | undefined, uri?: string): string {
  const content = words(value, uri);
  return content && `<${name}>${content}</${name}>`;
}

/** `value` is one of the list's own codes. */
export const code = (name: string, list: string, value: string | undefined, label = value): string =>
  value
    ? `<${name}><${list} codeList="${CODE_LISTS}#${list.slice(4)}" codeListValue="${value}">${xmlText(label ?? "")}</${list}></${name}>`
    : "";

/** XML Schema's decimals have no exponent. */
export const decimal = (value: number): string =>
  String(value).includes("e")
    ? value.toLocaleString("en", { useGrouping: false, maximumFractionDigits: 20 })
    : String(value);

export const date = (name: string, value: string): string =>
  object(name, value.includes("T") ? "gco:DateTime" : "gco:Date", value);

export const citedDate = (type: string, value: string | undefined): string =>
  value
    ? object(
        "gmd:date",
        "gmd:CI_Date",
        date("gmd:date", value) + code("gmd:dateType", "gmd:CI_DateTypeCode", type),
      )
    : "";

export const identifier = (name: string, value: string | undefined, uri?: string): string =>
  object(name, "gmd:MD_Identifier", text("gmd:code", value, uri));

export const citation = (name: string, { id, title = id, url, issued }: Citation): string =>
  object(
    name,
    "gmd:CI_Citation",
    text("gmd:title", title, url) + (citedDate("publication", issued) || nil("gmd:date")),
  );

/** A link whose address no validator would take keeps it as its name. */
export function onlineResource(name: string, url: string, details = ""): string {
  const linkage = object("gmd:linkage", "gmd:URL", xmlText(anyUri(url) ?? ""));
  return object(
    name,
    "gmd:CI_OnlineResource",
    linkage ? linkage + details : nil("gmd:linkage") + text("gmd:name", url),
  );
}

const AUTHORITY =
  /^[a-z][a-z\d+.-]*:(?:\/\/(?:[^/?#@[\]]*@)?(?:\[[\da-f:.]+\]|[^/?#@:[\]]*)(?::\d{1,5})?(?=[/?#]|$)|(?!\/\/))/i;

/** Browsers take brackets, a second "#" and a bare "%" in an address, and XML Schema does not. */
export function anyUri(address: string): string | undefined {
  const escaped = address.replace(/%(?![\da-f]{2})/gi, "%25");
  const start = AUTHORITY.exec(escaped)?.[0];
  if (!start) return undefined;
  const rest = escaped.slice(start.length);
  const fragment = rest.indexOf("#");
  return start + rest.replace(/[[\]#]/g, (mark, at) => (at === fragment ? mark : encodeURIComponent(mark)));
}
