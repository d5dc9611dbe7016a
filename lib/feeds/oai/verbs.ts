import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { siteSettings } from "@/lib/site/settings";
import { publicUrl } from "../identity";
import { type Contents, datasetsOf, indexAfter, type Listed } from "../listing";
import { publishedRepositories } from "../published-repositories";
import { element, xmlText } from "../xml";
import { dublinCore, OAI_DC } from "./dublin-core";
import { OaiError, type OaiRequest, readSelection, tokenFor, type Verb } from "./request";

const RECORDS_AT_ONCE = 200;
const HEADERS_AT_ONCE = 1000;

export const datestamp = (time: number): string => `${new Date(time).toISOString().slice(0, 19)}Z`;

const hostname = (): string => new URL(publicUrl("/")).hostname;

const fields = (values: Record<string, string>): string =>
  Object.entries(values)
    .map(([name, value]) => element(name, xmlText(value)))
    .join("");

/** Each returns what goes inside the element that is named after it. */
export const ANSWERS: Record<Verb, (request: OaiRequest, contents: Contents) => Promise<string>> = {
  async Identify(_request, contents) {
    const site = await siteSettings();
    const earliest = contents
      .select(() => true)
      .reduce((time, entry) => Math.min(time, entry.changedAt), Date.now());
    return fields({
      repositoryName: site.catalogTitle,
      baseURL: publicUrl("/oai"),
      protocolVersion: "2.0",
      adminEmail: site.contactEmail ?? `postmaster@${hostname()}`,
      earliestDatestamp: datestamp(earliest),
      deletedRecord: "persistent",
      granularity: "YYYY-MM-DDThh:mm:ssZ",
    });
  },

  async ListMetadataFormats({ identifier }, contents) {
    if (identifier !== undefined) find(identifier, contents);
    return element("metadataFormat", fields(OAI_DC));
  },

  async ListSets({ resumptionToken }, contents) {
    if (resumptionToken !== undefined)
      throw new OaiError("badResumptionToken", "The sets all come in one reply.");
    const sets = await publishedRepositories(contents);
    if (sets.length === 0) throw new OaiError("noSetHierarchy", "No repository has published a dataset yet.");
    return sets.map(({ id, name }) => element("set", fields({ setSpec: id, setName: name }))).join("\n");
  },

  async GetRecord(request, contents) {
    checkFormat(request);
    return records([find(request.identifier ?? "", contents)]);
  },

  ListIdentifiers: (request, contents) =>
    list(request, contents, HEADERS_AT_ONCE, async (entries) => {
      const prefix = identifierPrefix();
      return entries.map((entry) => header(prefix, entry, entry.live)).join("\n");
    }),

  ListRecords: (request, contents) => list(request, contents, RECORDS_AT_ONCE, records),
};

async function list(
  request: OaiRequest,
  contents: Contents,
  size: number,
  write: (entries: Listed[]) => Promise<string>,
): Promise<string> {
  const selection = readSelection(request);
  checkFormat(request);
  const { from = -Infinity, before = Infinity, set, after = "" } = selection;
  const matches = contents.select(
    ({ changedAt, repositoryId }) =>
      changedAt >= from && changedAt < before && (set === undefined || repositoryId === set),
  );
  const cursor = indexAfter(matches, after);
  const entries = matches.slice(cursor, cursor + size);
  const last = entries.at(-1);
  if (!last) throw new OaiError("noRecordsMatch", "No record matches.");

  const token = last === matches.at(-1) ? "" : tokenFor({ ...selection, after: last.id });
  const resumption =
    token || after ? element("resumptionToken", token, { completeListSize: matches.length, cursor }) : "";
  return `${await write(entries)}\n${resumption}`;
}

async function records(entries: Listed[]): Promise<string> {
  const published = new Map<number, PublicDataset>(
    (await datasetsOf(entries)).map((dataset) => [dataset.key, dataset]),
  );
  const prefix = identifierPrefix();
  const record = (entry: Listed): string => {
    const dataset = published.get(entry.key);
    return element(
      "record",
      header(prefix, entry, !!dataset) + (dataset ? element("metadata", dublinCore(dataset)) : ""),
    );
  };
  return entries.map(record).join("\n");
}

function header(prefix: string, { id, changedAt, repositoryId }: Listed, live: boolean): string {
  const content = fields({ identifier: prefix + id, datestamp: datestamp(changedAt), setSpec: repositoryId });
  return element("header", content, { status: live ? undefined : "deleted" });
}

function identifierPrefix(): string {
  return `oai:${hostname()}:`;
}

function find(identifier: string, contents: Contents): Listed {
  const prefix = identifierPrefix();
  const wanted = identifier.startsWith(prefix) && identifier.slice(prefix.length);
  const [entry] = contents.select(({ id }) => id === wanted);
  if (!entry) throw new OaiError("idDoesNotExist", "No record has that identifier.");
  return entry;
}

function checkFormat({ metadataPrefix = OAI_DC.metadataPrefix }: OaiRequest): void {
  if (metadataPrefix !== OAI_DC.metadataPrefix)
    throw new OaiError("cannotDisseminateFormat", "The only format is oai_dc.");
}
