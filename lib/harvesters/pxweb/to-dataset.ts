import type { DatasetDraft, Period } from "@/lib/model/dataset/dataset";
import { withoutMarkup } from "@/lib/model/text/without-markup";
import { withQuery } from "@/lib/http/query";
import { termsOfUse } from "../shared/dcat-terms";
import { extrasOf, namesIn } from "../shared/extras";
import { asList, asObject, asObjects, asText, asTexts, type JsonObject } from "../shared/loose-json";
import { monthOf } from "../shared/reporting-periods";
import { endpointOf } from "./endpoint";
import type { Table } from "./table";

const READ = namesIn("id label description updated variableNames tags source paths links sortCode category");
/** The last of these say how to lay the table out. */
const READ_KEYWORDS = namesIn(`tableid language updateFrequency description
  descriptiondefault heading stub decimals aggregallowed`);

export function tableToDataset(table: Table): DatasetDraft {
  const page = table.version === 1 ? table.url : withQuery(table.url, { lang: table.language }).href;
  const service = { title: `PxWeb API ${table.version}`, endpointUrl: endpointOf(table.url).root };
  // A service, not a download. Version 1 wants a POST, and version 2 sends only a default selection unless told more.
  const data = table.version === 1 ? page : withQuery(`${table.url}/data`, { lang: table.language }).href;
  return {
    ...(table.version === 1 ? fromVersion1(table) : fromVersion2(table)),
    ...termsOfUse(table.license),
    languages: [table.language],
    identifiers: [table.url],
    landingPage: page,
    distributions: [{ accessUrl: data, format: "PxWeb API", service, title: service.title }],
  };
}

function fromVersion2({ listed, metadata = {} }: Table): DatasetDraft {
  const { px, contact } = asObject(metadata.extension);
  const keywords = asObject(px);
  const paths = asList(listed.paths).map(asObjects);
  return {
    title: plain(listed.label),
    description: [...new Set(asTexts([listed.description, keywords.description, metadata.note].flat()))].join(
      "\n\n",
    ),
    keywords: [...asTexts(listed.variableNames), ...asTexts(listed.tags)],
    themes: paths.map(([subject]) => plain(subject?.label)),
    groups: paths.flat().map(({ id, label }) => ({ id: asText(id), title: plain(label) })),
    publisher: { name: asText(listed.source) },
    contacts: asObjects(contact).map(({ name, raw, mail, phone, organization }) => ({
      name: asText(name ?? raw),
      email: asText(mail),
      phone: asText(phone),
      affiliation: asText(organization),
    })),
    modified: asText(listed.updated),
    updateFrequency: listed.discontinued === true ? "never" : asText(keywords.updateFrequency),
    temporal: periodOf(asText(listed.firstPeriod), asText(listed.lastPeriod)),
    resolution: { duration: STEPS.get(asText(listed.timeUnit)) },
    extras: { ...extrasOf(keywords, READ_KEYWORDS), ...extrasOf(listed, READ) },
  };
}

const STEPS = new Map<string | undefined, string>([
  ["Annual", "P1Y"],
  ["Quarterly", "P3M"],
  ["Monthly", "P1M"],
  ["Weekly", "P7D"],
]);

function fromVersion1({ listed, folders = [], metadata = {} }: Table): DatasetDraft {
  const variables = asObjects(metadata.variables);
  const periods = periodsOf(variables.find(({ time }) => time === true));
  // The metadata's title is made up from the variables, and the listed one was written by a person.
  const [title, description] = new Set(asTexts([plain(listed.text), plain(metadata.title)]));
  return {
    title,
    description,
    keywords: variables.map(({ text }) => plain(text)),
    themes: [plain(folders[0]?.text)],
    groups: folders.map(({ id, text }) => ({ id: asText(id), title: plain(text) })),
    // Its time names no zone.
    modified: asText(listed.updated)?.replace(/T.*/, ""),
    temporal: periodOf(periods[0], periods.at(-1)),
  };
}

/** Earliest first. Some tables number their periods, and name them only in their texts. */
function periodsOf(time: JsonObject = {}): string[] {
  const lists = [time.values, time.valueTexts].map(asTexts);
  return lists.find((list) => list.every((period) => YEAR_FIRST.test(period)))?.sort() ?? [];
}

const YEAR_FIRST = /^[12]\d{3}(?!\d)/;

/** A period with a name of the office's own, such as "2019/2020" or "2024*", counts by its years. */
function periodOf(first = "", last = ""): Period {
  const read = (period: string, which: "first" | "last"): string | undefined => {
    if (!YEAR_FIRST.test(period)) return undefined;
    const month = monthOf(period, which);
    if (month !== period || /^\d{4}-\d\d-\d\d$/.test(period)) return month;
    return period.match(/(?<!\d)\d{4}(?!\d)/g)?.at(which === "first" ? 0 : -1);
  };
  return { start: read(first, "first"), end: read(last, "last") };
}

function plain(value: unknown): string | undefined {
  const text = asText(value);
  return text && withoutMarkup(text);
}
