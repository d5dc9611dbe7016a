import { message } from "../../messages/message";
import type { DatasetDraft, DistributionDraft } from "../../model/dataset/dataset";
import { frequencyOf, isUrl } from "../../vocabulary/code-lists";
import { findFileType } from "../../vocabulary/file-types";
import { findHvdCategory } from "../../vocabulary/high-value";
import type { Skip, Source } from "../harvester";
import { datedPeriod, termsOfAccess } from "../shared/dcat-terms";
import { extrasOf, namesIn } from "../shared/extras";
import { boxOf } from "../shared/geometry";
import { asObject, asObjects, asText, asTexts, type JsonObject, requireObjects } from "../shared/loose-json";
import { inSpace } from "../shared/xml/extents";
import { DATASETS } from "./addresses";
import type { OdsOptions } from "./options";

const READ = namesIn(`title description keyword theme license license_url language modified publisher
  territory bbox geographic_area references attributions update_frequency created issued creator contributor
  contact_name contact_email accrualperiodicity spatial temporal_coverage_start temporal_coverage_end
  accessRights rights relation conforms_to lineage provenance applicable_legislation

  records_count data_processed metadata_processed metadata_languages modified_updates_on_data_change
  modified_updates_on_metadata_change geographic_reference_auto geographic_area_mode oauth_scope`);
const TRANSLATED = /^(?:title|description|keyword)_[a-z]{2}$/;

const TABLE_EXPORTS = ["csv", "json", "xlsx", "parquet"];
const MAP_EXPORTS = ["geojson", "shp", "kml"];

export function toDataset(dataset: JsonObject, { url, options }: Source<OdsOptions>): DatasetDraft | Skip {
  const isHidden = dataset.visibility === "restricted";
  if (isHidden && !options.restricted) return { skip: message("harvesters.opendatasoft.notPublic") };
  const metas = metasOf(dataset);
  if (metas.federated === true && !options.federated)
    return { skip: message("harvesters.opendatasoft.federated") };

  const text = (name: string): string | undefined => asText(metas[name]);
  const slug = asText(dataset.dataset_id) ?? "";
  const here = { origin: new URL(url).origin, name: slug };
  const home = homeOf(metas);
  const { accessRights, conditions } = termsOfAccess(asTexts(metas.accessRights));
  const extras = extrasOf(metas, READ);
  for (const name in extras) if (TRANSLATED.test(name)) delete extras[name];
  const fields = asObjects(dataset.fields);
  const columns = fields.map(({ label, name }) => asText(label) ?? asText(name));
  const columnDescriptions = fields
    .flatMap(({ description }, index) =>
      asText(description) ? `${columns[index]}: ${asText(description)}` : [],
    )
    .join("\n");

  return {
    title: text("title") ?? slug,
    description: text("description"),
    translations: translationsOf(metas),
    keywords: asTexts(metas.keyword),
    themes: asTexts(metas.theme),
    publisher: { name: text("publisher") },
    creators: asTexts(metas.creator).map((name) => ({ name })),
    contributors: asTexts(metas.contributor).map((name) => ({ name })),
    contacts: [{ name: text("contact_name"), email: text("contact_email") }],
    license: { title: text("license"), url: text("license_url") },
    rights: [...conditions, ...asTexts(metas.rights), ...asTexts(metas.attributions)].join("\n"),
    accessRights: isHidden || dataset.data_visible === false ? "restricted" : accessRights,
    created: text("created"),
    issued: text("issued"),
    modified: text("modified"),
    updateFrequency: frequencyOf(text("update_frequency") ?? text("accrualperiodicity")),
    languages: asTexts(metas.language),
    ...areasOf(metas),
    temporal: temporalOf(metas),
    identifiers: [asText(dataset.dataset_uid), home && pageOf(home)],
    slug,
    landingPage: pageOf(here),
    // A hub has no exports of its own for a dataset that it names "name@portal".
    distributions: distributionsOf(dataset, home && slug.includes("@") ? home : here, text("data_processed")),
    relations: [
      ...asTexts(metas.references).flatMap((target) => (isUrl(target) ? { type: "references", target } : [])),
      ...asTexts(metas.relation).map((target) => ({ target })),
    ],
    lineage: asTexts([metas.lineage, metas.provenance, metas.references].flat())
      .filter((words) => !isUrl(words))
      .join("\n\n"),
    conformsTo: asTexts(metas.conforms_to).map((name) => (isUrl(name) ? { url: name } : { title: name })),
    legislation: asTexts(metas.applicable_legislation),
    hvdCategories: asTexts(metas.hvd_category).map((name) => findHvdCategory(name)?.uri),
    extras: Object.assign(extras, { columns: columns.join(", "), columnDescriptions }),
    given: { description: metas.description, keywords: metas.keyword, themes: metas.theme, bbox: metas.bbox },
  };
}

/** The values of all templates by their names. Where two use one name, the later is known by its template too. */
function metasOf(dataset: JsonObject): JsonObject {
  const { default: own, ...templates } = asObject(dataset.metas);
  const metas = { ...asObject(own) };
  for (const [template, values] of Object.entries(templates)) {
    for (const [name, value] of Object.entries(asObject(values)))
      if (value != null) metas[metas[name] == null ? name : `${template}.${name}`] = value;
  }
  return metas;
}

function translationsOf(metas: JsonObject): DatasetDraft["translations"] {
  const tags = Object.keys(metas).flatMap((name) => (TRANSLATED.test(name) ? name.slice(-2) : []));
  const textsIn = (tag: string) => ({
    title: asText(metas[`title_${tag}`]),
    description: asText(metas[`description_${tag}`]),
    keywords: asTexts(metas[`keyword_${tag}`]),
  });
  return Object.fromEntries(tags.map((tag) => [tag, textsIn(tag)]));
}

/** `temporal` is free text, so it stays an extra as well. */
function temporalOf(metas: JsonObject): DatasetDraft["temporal"] {
  const [start, end] = [asText(metas.temporal_coverage_start), asText(metas.temporal_coverage_end)];
  return (start ?? end) ? { start, end } : datedPeriod(asText(metas.temporal));
}

function areasOf(metas: JsonObject): Pick<DatasetDraft, "spatial" | "areas"> {
  const named = asTexts([metas.territory, metas.spatial].flat());
  const { spatial, areas } = inSpace(named.map((name) => (isUrl(name) ? { uri: name } : { place: name })));
  return { spatial: { ...spatial, bbox: boxOf(metas.bbox ?? metas.geographic_area) }, areas };
}

/** A dataset on one portal. */
interface Address {
  origin: string;
  name: string;
}

/** Where a federated dataset comes from. */
function homeOf({ source_domain_address, source_dataset }: JsonObject): Address | undefined {
  const [host, name] = [asText(source_domain_address), asText(source_dataset)];
  return host && name ? { origin: isUrl(host) ? host : `https://${host}`, name } : undefined;
}

const pageOf = ({ origin, name }: Address): string =>
  `${origin}/explore/dataset/${encodeURIComponent(name)}/`;

function distributionsOf(
  dataset: JsonObject,
  { origin, name }: Address,
  modified?: string,
): DistributionDraft[] {
  const api = `${origin}${DATASETS}/${encodeURIComponent(name)}`;
  const isTable = dataset.has_records === true && dataset.data_visible !== false;
  const formats = asTexts(dataset.features).includes("geo")
    ? [...TABLE_EXPORTS, ...MAP_EXPORTS]
    : TABLE_EXPORTS;
  const exports = (isTable ? formats : []).map((id): DistributionDraft => {
    const { label, mediaType = "application/zip" } = findFileType(id) ?? {};
    return { id, title: label, downloadUrl: `${api}/exports/${id}`, format: label, mediaType, modified };
  });
  const files = ["alternative_exports", "attachments"].flatMap((list) =>
    requireObjects(dataset[list], list).map((file): DistributionDraft => {
      const [id, address = ""] = [asText(file.id), asText(file.url)];
      return {
        id: id && `${list}/${id}`,
        title: asText(file.title),
        description: asText(file.description),
        // An upload's own address may be "odsfile://name".
        downloadUrl: isUrl(address) || !id ? address : `${api}/${list}/${encodeURIComponent(id)}`,
        format: findFileType(asText(file.mimetype))?.label,
        mediaType: asText(file.mimetype),
      };
    }),
  );
  const service = { title: "Explore API", endpointUrl: `${origin}/api/explore/v2.1` };
  const records = {
    id: "records",
    title: "Explore API",
    accessUrl: `${api}/records`,
    format: "API",
    service,
  };
  return [...exports, ...(isTable ? [records] : []), ...files];
}
