import type { DatasetDraft } from "../../model/dataset/dataset";
import { readDate } from "../../model/text/read-date";
import { frequencyOf } from "../../vocabulary/code-lists";
import { extrasOf, namesIn } from "../shared/extras";
import { asObject, asText, type JsonObject } from "../shared/loose-json";
import { readTerms } from "../shared/xml/terms";
import { agentsOf, each, paragraphs, periodsOf, placesOf, subjectsOf } from "./values";

const READ =
  namesIn(`title idno identifiers producers funding_agencies copyright prod_date distributors contact
  depositor distribution_date version keywords topics abstract nation bbox data_collectors frequency
  sampling_procedure coll_situation cleaning_operations conf_dec spec_perm restrictions conditions time_periods`);

/** A DDI Codebook's study description, as JSON. */
export function describeSurvey(study: JsonObject): DatasetDraft {
  const titles = asObject(study.title_statement);
  const production = asObject(study.production_statement);
  const distribution = asObject(study.distribution_statement);
  const version = asObject(study.version_statement);
  const info = asObject(study.study_info);
  const { data_collection, analysis_info, ...method } = asObject(study.method);
  const collection = asObject(data_collection);
  const use = asObject(asObject(study.data_access).dataset_use);

  const [keywords, topics] = [subjectsOf(info.keywords), subjectsOf(info.topics)];
  const [publisher, ...distributors] = agentsOf(distribution.distributors, "distributor");
  const terms = [
    use.conditions,
    use.restrictions,
    each(use.conf_dec, "txt"),
    each(use.spec_perm, "txt"),
    production.copyright,
  ];
  const { license, rights } = readTerms(terms.flat().map((text) => ({ text: asText(text) })));
  const covered = periodsOf(info.time_periods);
  const { bib_citation, study_notes, holdings, series_statement } = study;
  const sections = [
    titles,
    production,
    distribution,
    version,
    info,
    method,
    collection,
    analysis_info,
    use,
    series_statement,
  ];

  return {
    title: asText(titles.title),
    description: asText(info.abstract),
    keywords: keywords.map(({ label }) => label),
    themes: topics.map(({ label }) => label),
    concepts: [...keywords, ...topics],
    publisher,
    creators: agentsOf(study.authoring_entity),
    contacts: [...agentsOf(distribution.contact), ...agentsOf(use.contact)],
    contributors: [
      ...agentsOf(production.producers, "producer"),
      ...agentsOf(production.funding_agencies, "funder"),
      ...agentsOf(collection.data_collectors, "dataCollector"),
      ...agentsOf(distribution.depositor, "resourceProvider"),
      ...distributors,
      ...agentsOf(study.oth_id, "contributor"),
    ],
    license,
    rights,
    created: asText(production.prod_date),
    issued: readDate(asText(distribution.distribution_date)),
    version: asText(version.version),
    updateFrequency: frequencyOf(asText(collection.frequency)),
    ...placesOf(each(info.nation, "name"), info.bbox),
    // Most surveys give only the dates of their fieldwork.
    ...((covered.temporal?.start ?? covered.temporal?.end) ? covered : periodsOf(info.coll_dates)),
    identifiers: [asText(titles.idno), ...each(titles.identifiers, "identifier")],
    lineage: paragraphs(
      collection.sampling_procedure,
      collection.coll_situation,
      collection.cleaning_operations,
    ),
    extras: Object.assign(
      {},
      ...[...sections, { bib_citation, study_notes, holdings }].map((section) =>
        extrasOf(asObject(section), READ),
      ),
    ),
    given: { description: info.abstract, keywords: info.keywords, bbox: info.bbox },
  };
}
