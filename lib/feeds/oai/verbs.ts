import { message } from "@/lib/messages/message";
import { siteSettings } from "@/lib/site/settings";
import { publicUrl } from "../identity";
import { datasetsOf, entryWith, indexAfter, type Listed } from "../listing";
import { publishedRepositories } from "../published-repositories";
import { element, xmlText } from "../xml";
import { formatOf, FORMATS, type MetadataFormat } from "./formats";
import { OaiError, type OaiRequest, readSelection, tokenFor, type Verb } from "./request";
import type { Scope } from "./scope";

const RECORDS_AT_ONCE = 200;
const HEADERS_AT_ONCE = 1000;

export const datestamp = (time: number): string => `${new Date(time).toISOString().slice(0, 19)}Z`;

const hostname = (): string => new URL(publicUrl("/")).hostname;

const fields = (values: Record<string, string>): string =>
  Object.entries(values)
    .map(([name, value]) => element(name, xmlText(value)))
    .join("");

/** Each returns what goes inside the element that is named after it. */
export const ANSWERS: Record<Verb, (request: OaiRequest, scope: Scope) => Promise<string>> = {
  async Identify(_request, scope) {
    const site = await siteSettings();
    const earliest = scope.all().reduce((time, entry) => Math.min(time, entry.changedAt), Date.now());
    return fields({
      repositoryName: site.catalogTitle,
      baseURL: scope.baseUrl,
      protocolVersion: "2.0",
      adminEmail: site.contactEmail ?? `postmaster@${hostname()}`,
      earliestDatestamp: datestamp(earliest),
      deletedRecord: scope.matches ? "transient" : "persistent",
      granularity: "YYYY-MM-DDThh:mm:ssZ",
    });
  },

  async ListMetadataFormats({ identifier }, scope) {
    if (identifier !== undefined) find(identifier, scope);
    return FORMATS.map(({ metadataPrefix, schema, metadataNamespace }) =>
      element("metadataFormat", fields({ metadataPrefix, schema, metadataNamespace })),
    ).join("\n");
  },

  async ListSets({ resumptionToken }, scope) {
    if (resumptionToken !== undefined)
      throw new OaiError("badResumptionToken", message("feeds.oai.setsNotPaged"));
    const sets = await publishedRepositories(scope);
    if (sets.length === 0) throw new OaiError("noSetHierarchy", message("feeds.oai.noSets"));
    return sets.map(({ id, name }) => element("set", fields({ setSpec: id, setName: name }))).join("\n");
  },

  async GetRecord(request, scope) {
    const format = formatOf(request.metadataPrefix);
    return records([find(request.identifier ?? "", scope)], format);
  },

  ListIdentifiers: (request, scope) =>
    list(request, scope, HEADERS_AT_ONCE, async (entries) => {
      const prefix = identifierPrefix();
      return entries.map((entry) => header(prefix, entry, entry.live)).join("\n");
    }),

  ListRecords: (request, scope) => list(request, scope, RECORDS_AT_ONCE, records),
};

async function list(
  request: OaiRequest,
  scope: Scope,
  size: number,
  write: (entries: Listed[], format: MetadataFormat) => Promise<string>,
): Promise<string> {
  const selection = readSelection(request);
  const format = formatOf(selection.metadataPrefix);
  const { from = -Infinity, before = Infinity, set, after = "" } = selection;
  // Whoever asks for changes must also learn of the datasets that have left a filtered catalog.
  const candidates = selection.from === undefined ? scope.matches : undefined;
  const matches = await scope.remember(JSON.stringify([scope.baseUrl, from, before, set]), async () =>
    (candidates ?? scope.all()).filter(
      ({ changedAt, repositoryId }) =>
        changedAt >= from && changedAt < before && (set === undefined || repositoryId === set),
    ),
  );
  const cursor = indexAfter(matches, after);
  const entries = matches.slice(cursor, cursor + size);
  const last = entries.at(-1);
  if (!last) throw new OaiError("noRecordsMatch", message("feeds.oai.noMatch"));

  const token = last === matches.at(-1) ? "" : tokenFor({ ...selection, after: last.id });
  const resumption =
    token || after ? element("resumptionToken", token, { completeListSize: matches.length, cursor }) : "";
  return `${await write(
    entries.map((entry) => ({ ...entry, live: scope.shows(entry) })),
    format,
  )}\n${resumption}`;
}

async function records(entries: Listed[], format: MetadataFormat): Promise<string> {
  const datasets = await datasetsOf(entries.filter(({ live }) => live));
  const written = await format.write(datasets);
  const published = new Map(datasets.map(({ key }, index) => [key, written[index]]));
  const prefix = identifierPrefix();
  const record = (entry: Listed): string => {
    const metadata = published.get(entry.key);
    return element(
      "record",
      header(prefix, entry, !!metadata) + (metadata ? element("metadata", metadata) : ""),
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

function find(identifier: string, scope: Scope): Listed {
  const prefix = identifierPrefix();
  const wanted = identifier.startsWith(prefix) ? identifier.slice(prefix.length) : "";
  const entry = entryWith(scope.all(), wanted);
  if (!entry) throw new OaiError("idDoesNotExist", message("feeds.oai.noRecord"));
  return { ...entry, live: scope.shows(entry) };
}
