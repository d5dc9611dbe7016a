import { withQuery } from "@/lib/http/query";
import type { Agent, BoundingBox, DatasetDraft } from "@/lib/model/dataset/dataset";
import type { XmlElement } from "@/lib/xml/element";
import { periodOf } from "../shared/dcat-terms";
import { asDuration } from "../shared/dcat-values";
import { enclose } from "../shared/geometry";
import { resolveUrl } from "../shared/urls";
import { readSubjects, schemeNamed } from "../shared/xml/subjects";
import { readTerms } from "../shared/xml/terms";
import { pageOf } from "./catalog";
import { accessesOf, distributionsOf } from "./distributions";
import { isView, nameOf } from "./grain";
import { describersOf, type Holding, settingOf } from "./holding";

const MAPPED_NOTES = ["summary", "rights", "history", "processing_level"];
/** Settings of the server's own pages. */
const SETTINGS = /^(?:DatasetScan|NotAThreddsDataset|viewer.*)$/;

export function toDataset(holding: Holding): DatasetDraft {
  const { element, catalog, members } = holding;
  const describers = describersOf(holding);
  const all = (path: string): XmlElement[] => describers.flatMap((each) => each.all(path));
  const documentation = all("documentation");
  const notes = (type: string | undefined): string | undefined => {
    const texts = documentation.filter((note) => note.attribute("type") === type).map((note) => note.text());
    return [...new Set(texts)].filter(Boolean).join("\n\n") || undefined;
  };
  const date = (type: string): string | undefined =>
    all("date")
      .find((each) => each.attribute("type") === type)
      ?.text();

  const passed = describers.filter((each) => each.attribute("inherited") === "true");
  const parts = members.map((member) => ({ ...member, inherited: [...member.inherited, ...passed] }));
  const views = members.filter((member) => isView(member.element));
  // A collection of forecast runs states its extents on its views.
  const extent = (name: string): XmlElement[] =>
    all(name).length > 0
      ? all(name).slice(0, 1)
      : views.flatMap(describersOf).flatMap((each) => each.all(name));
  const [areas, [time]] = [extent("geospatialCoverage"), extent("timeCoverage")];

  const id = element.attribute("ID");
  const page =
    id && members.length === 0 && element.attribute("urlPath")
      ? withQuery(pageOf(catalog), { dataset: id }).href
      : pageOf(catalog);
  const own = distributionsOf(holding, holding, "all");
  const [creators, publishers] = [all("creator").map(agentOf), all("publisher").map(agentOf)];
  const keywords = all("keyword").map((word) => ({
    label: word.text(),
    scheme: schemeNamed(word.attribute("vocabulary")),
  }));
  const variables = all("variables/variable");
  const otherNotes = documentation
    .flatMap((note) => note.attribute("type") ?? [])
    .filter((type) => !MAPPED_NOTES.includes(type));

  return {
    title: nameOf(element),
    description: [notes("summary"), notes(undefined)].filter(Boolean).join("\n\n"),
    keywords: [
      ...keywords.map(({ label }) => label),
      ...variables.map((each) => each.attribute("vocabulary_name")),
    ],
    ...readSubjects(keywords),
    publisher: publishers[0],
    creators,
    contacts: [...publishers, ...creators].filter(({ email }) => email),
    contributors: [
      ...all("contributor").map((each) => ({ name: each.text(), role: each.attribute("role") })),
      ...publishers.slice(1).map((agent) => ({ ...agent, role: "publisher" })),
    ],
    ...readTerms([{ text: notes("rights") }]),
    accessRights: element.attribute("restrictAccess") ? "restricted" : undefined,
    created: date("created"),
    issued: date("issued") ?? date("available"),
    modified: date("modified"),
    spatial: { bbox: enclose(areas.map(boxOf)), place: areas[0]?.texts("name").join(", ") },
    temporal: time && temporalOf(time, holding.isOngoing, views.length > 0),
    resolution: { duration: asDuration(time?.text("resolution")) },
    identifiers: [id],
    landingPage: page,
    lineage: [notes("history"), notes("processing_level")].filter(Boolean).join("\n\n"),
    groups: all("project").map((project) => ({ title: project.text() })),
    relations: [
      ...documentation.map((note) => linkOf("isDocumentedBy", note, catalog)),
      ...describers.map((each) => linkOf("hasMetadata", each, catalog)),
      ...accessesOf(holding, holding)
        .filter(({ type }) => type === "iso")
        .map(({ url }) => ({ type: "hasMetadata", target: url, title: "ISO 19115" })),
    ],
    distributions: [
      ...own,
      ...parts.flatMap((part) => distributionsOf(part, holding, isView(part.element) ? "all" : "one")),
      own.length > 0 ? undefined : { title: "Catalog", accessUrl: page },
    ],
    extras: {
      ...Object.fromEntries(
        all("property")
          .map((each) => [each.attribute("name") ?? "", each.attribute("value")] as const)
          .filter(([name]) => !SETTINGS.test(name))
          .reverse(),
      ),
      ...Object.fromEntries(otherNotes.map((type) => [type, notes(type)])),
      group: holding.group,
      dataType: settingOf(describers, "dataType"),
      variables: variables.map((each) => each.attribute("name")).join(", "),
    },
    given: { bbox: areas.flatMap((area) => area.texts("northsouth|eastwest/start")) },
  };
}

function agentOf(element: XmlElement): Agent {
  const contact = element.one("contact");
  const email = contact?.attribute("email");
  // The schema requires an address, so a contact form's is put there too.
  return {
    name: element.text("name"),
    email: email?.includes("@") ? email : undefined,
    url: contact?.attribute("url"),
  };
}

function linkOf(
  type: string,
  element: XmlElement,
  catalog: string,
): { type: string; target?: string; title?: string } {
  return { type, target: resolveUrl(element.attribute("href"), catalog), title: element.attribute("title") };
}

/** Each axis has a start and a size, which may be negative, or in kilometres. */
function boxOf(coverage: XmlElement): BoundingBox | undefined {
  const [[west, east], [south, north]] = ["eastwest", "northsouth"].map((axis) => {
    const isInDegrees = /^deg/i.test(coverage.text(`${axis}/units`) ?? "degrees");
    const start = isInDegrees ? Number(coverage.text(`${axis}/start`)) : NaN;
    const end = Number((start + Number(coverage.text(`${axis}/size`))).toFixed(6));
    return [Math.min(start, end), Math.max(start, end)];
  }) as [[number, number], [number, number]];
  const box: BoundingBox = [west, south, east, north];
  if (box.every(Number.isFinite)) return box;
  return /^global$/i.test(coverage.text("name") ?? "") ? [-180, -90, 180, 90] : undefined;
}

/** A live collection of runs drops its oldest as well. */
function temporalOf(time: XmlElement, isOngoing: boolean, hasRuns: boolean): DatasetDraft["temporal"] {
  const [start, end, duration] = ["start", "end", "duration"].map((name) => time.text(name));
  if (isOngoing) return hasRuns ? undefined : { start };
  return start && duration && !end ? periodOf(`${start}/${duration}`) : { start, end };
}
