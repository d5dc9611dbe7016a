import type { DatasetDraft } from "../../model/dataset";
import { normaliseDate } from "../../model/dates";
import type { Skip, Source } from "../harvester";
import { frequencyOf, languageOf, periodOf, termsOfUse, themeOf } from "../shared/dcat-terms";
import { boxOf } from "../shared/geometry";
import { addText, describeIn, type Localised, readLocalised } from "../shared/localised";
import { isObject } from "../shared/loose-json";
import { type Package, siteOf } from "./action-api";
import { contactsOf, creatorsOf, publisherOf } from "./agents";
import { Fields, itemsOf, textOf, unpack } from "./fields";
import type { CkanOptions } from "./options";
import { distributionOf } from "./resources";

/** Any other type may be a site's own kind of dataset. */
const NOT_DATASETS = new Set(["harvest", "showcase", "application", "data_service", "dataservice"]);
const IDENTIFIER_FIELDS = ["doi", "identifier", "guid", "uri", "alternate_identifier"];
const BOX_EXTRAS = ["bbox-west-long", "bbox-south-lat", "bbox-east-long", "bbox-north-lat"];

export function packageToDataset(
  raw: Package,
  { url, options }: Source<CkanOptions>,
  remoteId: string,
): DatasetDraft | Skip {
  const skip = reasonToSkip(raw, options);
  if (skip) return { skip };

  const fields = new Fields(raw);
  const languages = textsOf(fields.take("language")).map(languageOf);
  const slug = textOf(raw.name);
  const texts = describeIn(
    {
      title: localised(raw.title, fields.take("title_translated")),
      description: localised(fields.take("notes", "description"), fields.take("notes_translated")),
      keywords: keywordsOf(fields),
    },
    languages,
  );
  const keywords = [...(texts.keywords ?? []), ...options.defaultTags];
  const resources = itemsOf(raw.resources).filter(isObject);
  const terms = termsOf(fields, resources);

  return {
    title: texts.title ?? slug,
    description: texts.description,
    translations: texts.translations,
    keywords: options.cleanTags ? keywords.map(cleanTag) : keywords,
    themes: [...themesOf(fields, languages), ...options.defaultThemes],
    publisher: publisherOf(fields, languages),
    creators: creatorsOf(fields, languages),
    contacts: contactsOf(fields, languages),
    license: terms.license,
    rights: textsOf(fields.take("access_rights", "rights", "access_constraints")).join("\n") || terms.rights,
    issued: dateOf(fields.text("issued"), raw.metadata_created),
    modified: dateOf(fields.text("modified"), raw.metadata_modified),
    updateFrequency: frequencyOf(
      fields.text(
        "frequency",
        "accrual_periodicity",
        "update_frequency",
        "update_freq",
        "frequency-of-update",
      ),
    ),
    version: fields.text("version", "dcat_version"),
    languages,
    spatial: spatialOf(fields),
    temporal: temporalOf(fields),
    identifiers: [remoteId, ...IDENTIFIER_FIELDS.flatMap((name) => textsOf(fields.take(name)))],
    slug,
    landingPage: fields.text("url", "landing_page") ?? pageOf(url, slug ?? remoteId),
    distributions: resources.map((resource) => distributionOf(resource, languages)),
    extras: withDefaults(fields.rest(), options, url, remoteId),
  };
}

export function pageOf(url: string, name: string): string {
  return `${siteOf(url)}/dataset/${encodeURIComponent(name)}`;
}

// `private` is not looked at: DKAN 7 sets it on public datasets, and CKAN's search leaves private ones out.
function reasonToSkip(raw: Package, options: CkanOptions): string | undefined {
  const type = textOf(raw.type)?.toLowerCase();
  if (type && NOT_DATASETS.has(type)) return `A package of type ${type} is not a dataset`;
  const state = textOf(raw.state)?.toLowerCase();
  if (state === "deleted" || state === "draft") return `The package's state is ${state}`;

  // A portal that ignores the filters must not get round them.
  if (!passes(raw.organization, options.includeOrganisations, options.excludeOrganisations)) {
    return "Its organisation is filtered out";
  }
  if (!passes(raw.groups, options.includeGroups, options.excludeGroups)) return "Its groups are filtered out";
  return undefined;
}

function passes(holders: unknown, include: string[], exclude: string[]): boolean {
  if (include.length + exclude.length === 0) return true;
  const names = itemsOf(holders).map((holder) => (isObject(holder) ? holder.name : holder));
  const named = (name: string): boolean => names.includes(name);
  return (include.length === 0 || include.some(named)) && !exclude.some(named);
}

function textsOf(value: unknown): string[] {
  return itemsOf(value).flatMap((item) => textOf(item) ?? []);
}

function localised(plain: unknown, translated: unknown): Localised {
  // A title may well begin with a bracket, so only a map of languages is unpacked.
  const unpacked = unpack(plain);
  const texts = readLocalised(isObject(unpacked) ? unpacked : plain);
  return translated ? readLocalised(unpack(translated), texts) : texts;
}

function keywordsOf(fields: Fields): Localised {
  const keywords: Localised = new Map();
  for (const tag of itemsOf(fields.raw.tags)) {
    addText(keywords, "", textOf(isObject(tag) ? (tag.name ?? tag.display_name) : tag) ?? "");
  }
  return readLocalised(unpack(fields.take("tags_translated", "keywords")), keywords);
}

function cleanTag(tag: string | null | undefined): string | undefined {
  return tag?.normalize("NFD").replace(/\p{M}/gu, "").trim().toLowerCase().replace(/\s+/g, "-");
}

function themesOf(fields: Fields, languages: string[]): string[] {
  const groups = itemsOf(fields.raw.groups).flatMap((group) =>
    isObject(group) ? (textOf(group.title || group.display_name || group.name, languages) ?? []) : [],
  );
  return [...groups, ...textsOf(fields.take("theme", "themes")).map(themeOf)];
}

function termsOf(fields: Fields, resources: Package[]): Pick<DatasetDraft, "license" | "rights"> {
  const id = fields.text("license_id");
  const url = fields.text("license_url");
  const title = fields.text("license_title");
  if (id === "notspecified") return {};
  if (id || url) return { license: { id, title, url } };
  // DCAT-AP portals license each resource instead.
  const shared = resources.find((resource) => resource.license)?.license;
  return termsOfUse(title ?? fields.text("license", "licence") ?? textOf(shared));
}

/** The publisher's own date, else CKAN's date for the record. */
function dateOf(stated: string | undefined, recorded: unknown): string | undefined {
  return stated && normaliseDate(stated) ? stated : textOf(recorded);
}

function spatialOf(fields: Fields): DatasetDraft["spatial"] {
  const values = [fields.take("spatial"), ...itemsOf(fields.take("spatial_coverage"))];
  let place = fields.text("spatial_text", "spatial_info");
  let bbox;
  for (const value of values) {
    if (!value) continue;
    const box = boxOf(isObject(value) ? (value.bbox ?? value.geom ?? value) : value);
    bbox ??= box;
    if (!box) place ??= textOf(isObject(value) ? value.text : value);
  }
  if (!bbox && fields.take("bbox-west-long")) bbox = BOX_EXTRAS.map((name) => Number(fields.text(name)));
  return { bbox, place };
}

function temporalOf(fields: Fields): DatasetDraft["temporal"] {
  const [period] = itemsOf(fields.take("temporal_coverage", "temporals", "temporal"));
  if (isObject(period)) {
    return { start: textOf(period.start ?? period.start_date), end: textOf(period.end ?? period.end_date) };
  }
  const { start, end } = periodOf(textOf(period)) ?? {};
  return {
    start: start ?? fields.text("temporal_start", "temporal_coverage_from", "temporal-extent-begin"),
    end: end ?? fields.text("temporal_end", "temporal_coverage_to", "temporal-extent-end"),
  };
}

function withDefaults(
  extras: Record<string, string>,
  options: CkanOptions,
  url: string,
  id: string,
): Record<string, string> {
  for (const pair of options.defaultExtras) {
    const name = pair.slice(0, pair.indexOf("=")).trim();
    if (name in extras && !options.overrideExtras) continue;
    extras[name] = pair
      .slice(pair.indexOf("=") + 1)
      .replace(/\{(dataset_id|harvest_source_url)\}/g, (_, key) => (key === "dataset_id" ? id : siteOf(url)));
  }
  return extras;
}
