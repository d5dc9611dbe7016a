import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { message } from "@/lib/messages/message";
import { allOf } from "@/lib/search/filter/tree";
import { type ElementSet, isoRecords } from "../iso/records";
import { type Contents, currentContents, datasetsOf, entryWith, type Listed, liveEntries } from "../listing";
import { datestamp } from "../oai/verbs";
import { asInSearch, byChange, byId, inSteps, type Order, reversed } from "../orders";
import type { PathScope } from "../parameters";
import { writeEach } from "../write-each";
import { element } from "../xml";
import { cswRecord } from "./dublin-core";
import { invalid } from "./exception";
import { CSW, GMD, plainName, PREFIXES, VERSION } from "./namespaces";
import { OWN_RECORD, ownRecord } from "./own-record";
import { readDocumentsFor } from "./read-documents";
import type { CswRequest } from "./request";

/** GDAL asks for this many. */
export const MOST_RECORDS = 500;
export const TYPE_NAMES = ["csw:Record", "gmd:MD_Metadata"];

/** GeoNetwork's own words for the two schemas are in many configurations. */
const SCHEMAS = { [CSW]: CSW, [GMD]: GMD, "csw:Record": CSW, "csw:IsoRecord": GMD };

interface Format {
  schema: string;
  set: ElementSet;
  write(datasets: PublicDataset[]): Promise<string[]>;
}

/** A reply whose records are still to be written. */
export interface RecordsReply extends Pick<Format, "write"> {
  datasets: PublicDataset[];
  around(records: string): string;
}

function formatOf(request: CswRequest): Format {
  request.oneOf("outputFormat", ["application/xml", "text/xml"]);
  const schema = SCHEMAS[request.oneOf("outputSchema", [CSW, GMD, "csw:Record", "csw:IsoRecord"])];
  const names = request.list("ElementName").map(plainName);
  const set = names.length ? "full" : request.oneOf("ElementSetName", ["summary", "brief", "full"]);
  if (schema === GMD && names.length) throw invalid("ElementName", message("feeds.csw.namesNeedDublinCore"));
  return {
    schema,
    set,
    write: (datasets) =>
      schema === GMD
        ? isoRecords(datasets, set)
        : writeEach(datasets, (dataset, relations) => cswRecord(dataset, relations, set, names)),
  };
}

export function typeNamesIn(request: CswRequest, parameter: string): string[] {
  const asked = request.list(parameter).flatMap((names) => names.split(/\s+/));
  const known = asked.flatMap((name) => TYPE_NAMES.find((type) => plainName(type) === plainName(name)) ?? []);
  if (known.length < asked.length)
    throw invalid(parameter, message("feeds.csw.notAChoice", { name: parameter, choices: TYPE_NAMES }));
  return known;
}

export async function getRecords(request: CswRequest, scope: PathScope): Promise<RecordsReply> {
  // Every record is of both types.
  typeNamesIn(request, "typeNames");
  const { schema, set, write } = formatOf(request);
  const wantsRecords = request.oneOf("resultType", ["hits", "results"]) === "results";
  const start = Math.max(request.count("startPosition", 1), 1) - 1;
  const limit = Math.min(request.count("maxRecords", 10), wantsRecords ? MOST_RECORDS : 0);

  const timestamp = datestamp(Date.now());
  const matches = await matching(request, scope, await currentContents());
  const entries = matches.slice(start, start + limit);
  const datasets = await datasetsOf(entries);
  const end = start + entries.length;
  const results = {
    numberOfRecordsMatched: matches.length,
    numberOfRecordsReturned: datasets.length,
    nextRecord: end < matches.length ? end + 1 : 0,
    recordSchema: schema,
    elementSet: set,
  };
  const around = (records: string): string =>
    element(
      "csw:GetRecordsResponse",
      element("csw:SearchStatus", "", { timestamp }) + element("csw:SearchResults", records, results),
      { ...PREFIXES, version: VERSION },
    );
  return { datasets, write, around };
}

/** In order of id unless told otherwise. Ids rise with time, so a record that arrives moves no earlier page. */
async function matching(
  request: CswRequest,
  scope: PathScope,
  contents: Contents,
): Promise<readonly Listed[]> {
  const filter = allOf([scope.filter, request.constraint()]);
  const sorts = request.list("SortBy").map(sortOf);
  const passing = await liveEntries(contents, filter, readDocumentsFor);
  if (!sorts[0] || (sorts[0].name === "identifier" && !sorts[0].isDescending)) return passing;
  return contents.remember(JSON.stringify([filter, sorts]), async () => {
    const steps = sorts.map(async ({ name, isDescending }) => {
      const order = await ORDERS[name]();
      return isDescending ? reversed(order) : order;
    });
    return passing.toSorted(inSteps(await Promise.all(steps)));
  });
}

const ORDERS = {
  identifier: () => byId,
  title: () => asInSearch({ sort: "title" }),
  modified: () => byChange,
  date: () => byChange,
} satisfies Record<string, () => Order | Promise<Order>>;

function sortOf(asked: string, place: number): { name: keyof typeof ORDERS; isDescending: boolean } {
  const [, property = "", direction] = /^(.*?)(?::([AD]))?$/is.exec(asked) ?? [];
  const choices = Object.keys(ORDERS) as (keyof typeof ORDERS)[];
  const name = choices.find((choice) => choice === plainName(property));
  if (!name || place >= choices.length)
    throw invalid("SortBy", message("feeds.csw.notAChoice", { name: "SortBy", choices }));
  return { name, isDescending: direction?.toUpperCase() === "D" };
}

/** An id that is not here gives no record, and no exception. */
export async function getRecordById(request: CswRequest, scope: PathScope): Promise<RecordsReply> {
  request.required("Id");
  const ids = [...new Set(request.list("Id"))];
  if (ids.length > MOST_RECORDS) throw invalid("Id", message("feeds.csw.tooManyIds", { most: MOST_RECORDS }));
  const { write } = formatOf(request);
  const entries = await liveEntries(await currentContents(), scope.filter);
  const datasets = await datasetsOf(ids.flatMap((id) => entryWith(entries, id) ?? []));
  if (ids.includes(OWN_RECORD)) datasets.push(await ownRecord(scope.baseUrl));
  return { datasets, write, around: (records) => element("csw:GetRecordByIdResponse", records, PREFIXES) };
}
