import { withoutParameters, withQuery } from "@/lib/http/query";
import type { HttpClient, RequestOptions } from "@/lib/http/types";
import { message } from "@/lib/messages/message";
import type { XmlElement } from "@/lib/xml/element";
import { clockOf, countOf } from "../shared/paged-listing";
import {
  getXml,
  isAboutTheRequest,
  isRefusalStatus,
  ogcErrorIn,
  unexpectedDocument,
} from "../shared/xml/request";
import type { Schema } from "./options";

export const SCHEMAS = {
  iso: { prefix: "gmd", type: "MD_Metadata", namespace: "http://www.isotc211.org/2005/gmd" },
  "iso-19115-3": {
    prefix: "mdb",
    type: "MD_Metadata",
    namespace: "http://standards.iso.org/iso/19115/-3/mdb/2.0",
  },
  "dublin-core": { prefix: "csw", type: "Record", namespace: "http://www.opengis.net/cat/csw/2.0.2" },
} satisfies Record<Schema, unknown>;

const SERVICE = { service: "CSW", version: "2.0.2" };
const REQUEST_PARAMETERS = (
  "service version acceptVersions acceptFormats sections request id resultType typeNames namespace outputSchema " +
  "outputFormat elementSetName elementName startPosition maxRecords sortBy"
).split(" ");

/** What is asked for on every page of one listing. */
export type Query = {
  schema: Schema;
  filter?: string;
  /** CQL conditions on the modification date. */
  changed?: string;
  sortBy?: string;
  /** Leaves out the parameters that some servers insist on and others refuse. */
  bare?: boolean;
  /** Little more than identifiers. */
  brief?: boolean;
};

export interface Results {
  records: XmlElement[];
  matched?: number;
  /** How many the catalog says that it has sent. */
  returned?: number;
  next?: number;
  time?: Date;
}

export const endpointOf = (url: string | URL): string => withoutParameters(url, REQUEST_PARAMETERS).href;

/** For a request that is expected to fail: a 500 is its answer, and is not retried. */
export const PROBING: RequestOptions = { readErrors: (status) => status === 500 || isRefusalStatus(status) };

/** pycsw splits a constraint at one spelling of "and" alone, so all are spelt alike, outside literals. */
export function allOf(...conditions: (string | undefined)[]): string {
  const given = conditions.filter(Boolean);
  const joined = given.join(" and ");
  return given.length > 1
    ? joined.replace(/'[^']*'|\sand\s/gi, (part) => (part.startsWith("'") ? part : " and "))
    : joined;
}

export async function getRecords(
  { http, url }: { http: HttpClient; url: string },
  { schema, filter, changed, sortBy, bare, brief }: Query,
  page: { startPosition: number; maxRecords: number },
  options: RequestOptions = {},
): Promise<Results> {
  const { prefix, type, namespace } = SCHEMAS[schema];
  const constraint = allOf(filter, changed);
  const query = {
    ...SERVICE,
    request: "GetRecords",
    resultType: "results",
    typeNames: `${prefix}:${type}`,
    outputSchema: namespace,
    elementSetName: brief ? "brief" : "full",
    ...page,
    sortBy,
    ...(!bare && { namespace: `xmlns(${prefix}=${namespace})` }),
    ...((constraint || !bare) && { constraintLanguage: "CQL_TEXT", constraint_language_version: "1.1.0" }),
    ...(constraint && { constraint }),
  };
  const root = await getXml(http, endpointOf(url), ogcErrorIn, { ...options, query });
  const results = root.one("SearchResults");
  if (!results) throw unexpectedDocument(root, message("harvesters.csw.list"));
  return {
    records: results.all("*"),
    matched: countOf(results.attribute("numberOfRecordsMatched")),
    returned: countOf(results.attribute("numberOfRecordsReturned")),
    next: countOf(results.attribute("nextRecord")),
    time: clockOf(root.one("SearchStatus")?.attribute("timestamp")),
  };
}

export async function getCapabilities(
  http: HttpClient,
  url: string,
): Promise<{ title?: string; schemas: string[] }> {
  const query = { ...SERVICE, request: "GetCapabilities" };
  const root = await getXml(http, endpointOf(url), ogcErrorIn, { query, retries: 0 });
  const search = root
    .all("OperationsMetadata/Operation")
    .find((each) => each.attribute("name") === "GetRecords");
  if (!search && !/CSW/i.test(root.text("ServiceIdentification/ServiceType") ?? "")) {
    throw unexpectedDocument(root, message("harvesters.csw.capabilities"));
  }
  const parameter = search
    ?.all("Parameter")
    .find((each) => /^outputSchema$/i.test(each.attribute("name") ?? ""));
  return {
    title: root.text("ServiceIdentification/Title"),
    schemas: parameter?.descendants("Value").flatMap((value) => value.text() ?? []) ?? [],
  };
}

export function recordUrl(url: string, id: string, schema: Schema): string {
  const record = {
    request: "GetRecordById",
    id,
    elementSetName: "full",
    outputSchema: SCHEMAS[schema].namespace,
  };
  return withQuery(endpointOf(url), { ...SERVICE, ...record }).href;
}

/** Every record has a brief Dublin Core form, whatever else it lacks. */
export const inBrief = (query: Query): Query => ({ ...query, schema: "dublin-core", brief: true });

/** How many records match, unless the catalog will not say. GeoNetwork refuses to be asked for none. */
export async function countRecords(
  context: { http: HttpClient; url: string },
  query: Query,
): Promise<number | undefined> {
  try {
    const page = { startPosition: 1, maxRecords: 1 };
    const { matched, records } = await getRecords(
      context,
      inBrief({ ...query, sortBy: undefined }),
      page,
      PROBING,
    );
    return matched === 0 && records.length > 0 ? undefined : matched;
  } catch (error) {
    if (isAboutTheRequest(error)) return undefined;
    throw error;
  }
}
