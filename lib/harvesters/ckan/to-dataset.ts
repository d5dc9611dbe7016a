import { message, type Message } from "../../messages/message";
import type { DatasetDraft, Reference, TermsDraft } from "../../model/dataset/dataset";
import { readDate } from "../../model/text/read-date";
import { frequencyOf, languageOf, themeOf } from "../../vocabulary/code-lists";
import type { Skip, Source } from "../harvester";
import { termsOfAccess, termsOfUse } from "../shared/dcat-terms";
import { addText, describeIn, type Localised, readLocalised } from "../shared/localised";
import { isObject, requireObjects } from "../shared/loose-json";
import { type Package, siteOf } from "./action-api";
import { contactsOf, contributorsOf, creatorsOf, publisherOf } from "./agents";
import { spatialOf, temporalOf } from "./extents";
import { Fields, itemsOf, textOf, textsOf, unpack } from "./fields";
import type { CkanOptions } from "./options";
import { profileOf, referenceDatesOf } from "./profiles";
import { distributionOf } from "./resources";

/** Any other type may be a site's own kind of dataset. */
const NOT_DATASETS = new Set(["harvest", "showcase", "application"]);
const IDENTIFIER_FIELDS = ["doi", "identifier", "guid", "uri", "alternate_identifier"];
const NO_LICENCE = "notspecified";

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
  const resources = requireObjects(itemsOf(raw.resources), "resources");
  const terms = termsOf(fields);
  const groups = groupsOf(raw, languages);
  const themes = textsOf(fields.take("theme", "themes")).map(themeOf);
  const dates = referenceDatesOf(fields);
  const issued = fields.text("issued") ?? dates?.get("publication");
  const modified = fields.text("modified") ?? dates?.get("revision");
  const { spatial, areas } = spatialOf(fields);
  const { temporal, periods } = temporalOf(fields);
  const profile = profileOf(fields, languages);

  // Spreading a part into an object this large would take longer than all the rest.
  return {
    title: texts.title ?? slug,
    description: texts.description,
    translations: texts.translations,
    keywords: options.cleanTags ? keywords.map(cleanTag) : keywords,
    themes: [...groups.map(({ title }) => title), ...themes, ...options.defaultThemes],
    groups,
    publisher: publisherOf(fields, languages),
    creators: creatorsOf(fields, languages),
    contacts: contactsOf(fields, languages),
    contributors: contributorsOf(fields, languages),
    license: terms.license,
    rights: terms.rights,
    accessRights: terms.accessRights,
    created: fields.read("created", (date) => readDate(textOf(date))) ?? dates?.get("creation"),
    issued: dateOf(issued, raw.metadata_created),
    modified: dateOf(modified, raw.metadata_modified),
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
    spatial,
    areas,
    temporal,
    periods,
    identifiers: [remoteId, ...IDENTIFIER_FIELDS.flatMap((name) => textsOf(fields.take(name)))],
    slug,
    landingPage: fields.text("url", "landing_page") ?? pageOf(url, slug ?? remoteId),
    distributions: resources.map((resource) => distributionOf(resource, languages)),
    kind: profile.kind,
    service: profile.service,
    relations: profile.relations,
    concepts: profile.concepts,
    lineage: profile.lineage,
    conformsTo: profile.conformsTo,
    resolution: profile.resolution,
    referenceSystems: profile.referenceSystems,
    thumbnails: profile.thumbnails,
    legislation: profile.legislation,
    hvdCategories: profile.hvdCategories,
    extras: withDefaults(fields.rest(), options, url, remoteId),
    given: {
      description: unpack(raw.notes),
      keywords: raw.tags,
      themes: raw.groups,
      issued,
      // A repeating interval says how often, not when.
      modified: modified?.startsWith("R/") ? undefined : modified,
      license: raw.license_id === NO_LICENCE ? undefined : raw.license_id,
      spatial: unpack(fields.peek("spatial")),
      landingPage: raw.url,
      distributions: resources,
      extras: typeof raw.extras === "object" ? undefined : raw.extras,
    },
  };
}

export function pageOf(url: string, name: string): string {
  return `${siteOf(url)}/dataset/${encodeURIComponent(name)}`;
}

// `private` is not looked at: DKAN 7 sets it on public datasets, and CKAN's search leaves private ones out.
function reasonToSkip(raw: Package, options: CkanOptions): Message | undefined {
  const type = textOf(raw.type)?.toLowerCase();
  if (type && NOT_DATASETS.has(type)) return message("harvesters.ckan.otherType", { type });
  const state = textOf(raw.state)?.toLowerCase();
  if (state === "deleted" || state === "draft") return message("harvesters.ckan.state", { state });

  // A portal that ignores the filters must not get round them.
  if (!passes(raw.organization, options.includeOrganisations, options.excludeOrganisations)) {
    return message("harvesters.ckan.organisationFiltered");
  }
  if (!passes(raw.groups, options.includeGroups, options.excludeGroups))
    return message("harvesters.ckan.groupsFiltered");
  return undefined;
}

function passes(holders: unknown, include: string[], exclude: string[]): boolean {
  if (include.length + exclude.length === 0) return true;
  const names = itemsOf(holders).map((holder) => (isObject(holder) ? holder.name : holder));
  const named = (name: string): boolean => names.includes(name);
  return (include.length === 0 || include.some(named)) && !exclude.some(named);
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

function groupsOf(raw: Package, languages: string[]): Reference[] {
  return itemsOf(raw.groups)
    .filter(isObject)
    .map((group) => ({
      id: textOf(group.name),
      title: textOf(group.title || group.display_name || group.name, languages),
      url: textOf(group.url),
    }));
}

function termsOf(fields: Fields): TermsDraft {
  const { license, rights } = licenceOf(fields);
  const { accessRights, conditions } = termsOfAccess(textsOf(fields.take("access_rights")));
  const stated = conditions.length > 0 ? conditions : textsOf(fields.take("rights", "access_constraints"));
  return { license, rights: stated.join("\n") || rights, accessRights };
}

function licenceOf(fields: Fields): TermsDraft {
  const id = fields.text("license_id");
  const url = fields.text("license_url", "licence_url");
  const title = fields.text("license_title");
  if (id === NO_LICENCE) return {};
  return id || url ? { license: { id, title, url } } : termsOfUse(title ?? fields.text("license", "licence"));
}

/** The publisher's own date, else CKAN's date for the record. */
function dateOf(stated: string | undefined, recorded: unknown): string | undefined {
  return stated && readDate(stated) ? stated : textOf(recorded);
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
