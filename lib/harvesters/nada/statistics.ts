import type { DatasetDraft } from "../../model/dataset/dataset";
import { frequencyOf } from "../../vocabulary/code-lists";
import { extrasOf, namesIn } from "../shared/extras";
import { asObject, asObjects, asText, asTexts, type JsonObject } from "../shared/loose-json";
import { readLinks } from "../shared/xml/links";
import { agentsOf, each, paragraphs, periodsOf, placesOf, subjectsOf } from "./values";

const READ =
  namesIn(`idno doi name title_statement description definition_long definition_short keywords themes
  topics publisher authoring_entity contacts contributors license rights confidentiality date_created
  date_published version periodicity languages ref_country geographic_units bbox time_periods identifiers
  alternate_identifiers links methodology derivation`);

/** A time series or a table, whose schemas share most of their members. */
export function describeStatistics(about: JsonObject): DatasetDraft {
  const keywords = subjectsOf(about.keywords);
  const themes = [...subjectsOf(about.themes), ...subjectsOf(about.topics)];
  const licences = asObjects(about.license).map(({ name, uri }) => ({
    title: asText(name),
    url: asText(uri),
  }));
  // Several licences are for different parts, so none is the whole dataset's.
  const several =
    licences.length > 1 ? licences.map(({ title, url }) => asTexts([title, url]).join(" ")) : [];
  const [publisher, ...others] = agentsOf(about.publisher, "publisher");
  const links = asObjects(about.links).map(({ uri, description }) => ({
    url: asText(uri),
    title: asText(description),
  }));

  return {
    title: asText(about.name ?? asObject(about.title_statement).title),
    description: paragraphs(about.description, about.definition_short, about.definition_long),
    keywords: keywords.map(({ label }) => label),
    themes: themes.map(({ label }) => label),
    concepts: [...keywords, ...themes],
    publisher,
    creators: agentsOf(about.authoring_entity),
    contacts: agentsOf(about.contacts),
    contributors: [...others, ...agentsOf(about.contributors, "contributor")],
    license: several.length > 0 ? undefined : licences[0],
    rights: paragraphs(several, about.rights, about.confidentiality, each(about.license, "note")),
    created: asText(about.date_created),
    issued: asText(about.date_published),
    version: asText(about.version),
    updateFrequency: frequencyOf(asText(about.periodicity)),
    languages: asObjects(about.languages).map(({ code, name }) => asText(code) ?? asText(name)),
    ...placesOf([...each(about.ref_country, "name"), ...each(about.geographic_units, "name")], about.bbox),
    ...periodsOf(about.time_periods),
    identifiers: [asText(about.doi), ...each(about.identifiers ?? about.alternate_identifiers, "identifier")],
    distributions: readLinks(links).distributions,
    lineage: paragraphs(about.methodology, about.derivation),
    extras: extrasOf(about, READ),
  };
}
