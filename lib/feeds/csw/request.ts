import { decodeText } from "@/lib/http/decode-text";
import { xmlEncodingOf } from "@/lib/http/open-document";
import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import { SearchFilters } from "@/lib/model/search/search";
import { EVERYTHING, type FilterTree } from "@/lib/search/filter/tree";
import type { XmlElement } from "@/lib/xml/element";
import { parseXml } from "@/lib/xml/parse";
import { readCql } from "./cql";
import { CswException, invalid } from "./exception";
import { readFilter } from "./ogc-filter";

/** A request, whether it came as keys and values or as XML, by its keys in lower case. */
export class CswRequest {
  constructor(
    private readonly values: Map<string, string | undefined>,
    private readonly filter?: XmlElement,
  ) {}

  text = (name: string): string | undefined => this.values.get(name.toLowerCase())?.trim() || undefined;

  list = (name: string): string[] => this.text(name)?.split(/\s*,\s*/) ?? [];

  required(name: string): string {
    const text = this.text(name);
    if (!text) throw new CswException("MissingParameterValue", name, message("feeds.csw.missing", { name }));
    return text;
  }

  /** The first choice is the default. */
  oneOf<Choice extends string>(name: string, choices: readonly [Choice, ...Choice[]]): Choice {
    const asked = (this.text(name) ?? choices[0]).toLowerCase();
    const choice = choices.find((one) => one.toLowerCase() === asked);
    if (!choice) throw invalid(name, message("feeds.csw.notAChoice", { name, choices: [...choices] }));
    return choice;
  }

  count(name: string, otherwise: number): number {
    const text = this.text(name) ?? String(otherwise);
    if (!/^\d{1,10}$/.test(text)) throw invalid(name, message("feeds.csw.notACount", { name }));
    return Number(text);
  }

  /** GeoNetwork names a language even when it has no constraint. */
  constraint(): FilterTree {
    if (this.filter) return readFilter(this.filter);
    const text = this.text("constraint");
    if (!text) return EVERYTHING;
    if (!text.startsWith("<")) return readCql(text);
    const root = orException("constraint", () => parseXml(text));
    if (root.name !== "Filter")
      throw invalid("constraint", message("feeds.csw.unknownOperator", { name: root.name }));
    return readFilter(root);
  }
}

function orException<Result>(locator: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    throw new CswException(
      "NoApplicableCode",
      locator,
      message("feeds.csw.notXml", { cause: error.message }),
    );
  }
}

/** OGC services must pass over keys that they do not know. One of search's would look as if it had filtered. */
const SEARCH_FILTERS = new Set(
  Object.keys(SearchFilters.shape)
    .filter((name) => name !== "language")
    .map((name) => name.toLowerCase()),
);

export function refuseSearchFilters(parameters: URLSearchParams): void {
  for (const [name, value] of parameters) {
    if (SEARCH_FILTERS.has(name.toLowerCase()))
      throw invalid(name, message("feeds.csw.filterInPath", { name, value }));
  }
}

export function fromParameters(parameters: URLSearchParams): CswRequest {
  refuseSearchFilters(parameters);
  return new CswRequest(new Map([...parameters].map(([name, value]) => [name.toLowerCase(), value])));
}

const ATTRIBUTES = "service version resultType outputFormat outputSchema startPosition maxRecords".split(" ");

export function fromBody(bytes: Buffer): CswRequest {
  const text = orException("request", () =>
    decodeText(bytes, xmlEncodingOf(bytes.toString("latin1", 0, 200))),
  ).trim();
  return text.startsWith("<")
    ? fromXml(orException("request", () => parseXml(text)))
    : fromParameters(new URLSearchParams(text));
}

function fromXml(root: XmlElement): CswRequest {
  const query = root.one("Query") ?? root;
  const order = query
    .all("SortBy/SortProperty")
    .map((by) => `${by.text("PropertyName")}:${by.text("SortOrder")?.[0] ?? "A"}`);
  const values = {
    ...Object.fromEntries(ATTRIBUTES.map((name) => [name.toLowerCase(), root.attribute(name)])),
    request: root.name,
    acceptversions: root.texts("AcceptVersions/Version").join(),
    sections: root.texts("Sections/Section").join(),
    id: root.texts("Id").join(),
    typename: root.texts("TypeName").join(),
    typenames: query.attribute("typeNames"),
    elementsetname: query.text("ElementSetName"),
    elementname: query.texts("ElementName").join(),
    constraint: query.text("Constraint/CqlText"),
    sortby: order.join(),
  };
  const stray = query.all("Constraint/*").find(({ name }) => name !== "Filter" && name !== "CqlText");
  if (stray) throw invalid("constraint", message("feeds.csw.unknownOperator", { name: stray.name }));
  return new CswRequest(new Map(Object.entries(values)), query.one("Constraint/Filter"));
}
