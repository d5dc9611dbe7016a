import { asList, asObject, asText, asTexts, isObject } from "@/lib/harvesters/shared/loose-json";
import { joinUrl } from "@/lib/harvesters/shared/urls";
import { AppError } from "@/lib/model/errors";
import type { Frequency } from "@/lib/model/frequency";
import type { NewRepository } from "@/lib/model/repository";
import type { HarvestSource } from "./harvest-source";

/** A setting that did not carry over as it was. It never repeats the value, which may be a secret. */
export interface Note {
  setting: string;
  note: string;
}

interface Draft extends NewRepository {
  options: Record<string, unknown>;
}

/** Extensions name their harvesters freely, so the first pattern that fits decides. */
const PROTOCOLS: [RegExp, string][] = [
  [/sparql/, "sparql"],
  [/dcat|rdf|data_?json|socrata/, "dcat"],
  [/ckan|dkan/, "ckan"],
  [/csw|geonetwork/, "csw"],
  [/waf/, "waf"],
  [/oai/, "oai-pmh"],
  [/stac/, "stac"],
  [/sdmx/, "sdmx"],
  [/^(?:ows|wms|wfs|wcs)/, "ows"],
];

const FREQUENCIES: Record<string, [Frequency, difference?: string]> = {
  MANUAL: ["once"],
  ALWAYS: ["hourly", "The shortest gap here is an hour."],
  DAILY: ["daily"],
  WEEKLY: ["weekly"],
  BIWEEKLY: ["twice-monthly", "The gap is 15 days here, not 14."],
  MONTHLY: ["monthly"],
};

const flag = (value: unknown): boolean => /^(?:true|1)$/i.test(String(value));
const names = (value: unknown): string[] =>
  asTexts(asList(value).map((item) => (isObject(item) ? item.name : item)));

/** By protocol, then by config key: our option, and how to read the value. */
const OPTIONS: Record<string, Record<string, [option: string, read: (value: unknown) => unknown]>> = {
  ckan: {
    organizations_filter_include: ["includeOrganisations", names],
    organizations_filter_exclude: ["excludeOrganisations", names],
    groups_filter_include: ["includeGroups", names],
    groups_filter_exclude: ["excludeGroups", names],
    default_tags: ["defaultTags", names],
    default_groups: ["defaultThemes", names],
    override_extras: ["overrideExtras", flag],
    clean_tags: ["cleanTags", flag],
    force_all: ["alwaysListAll", flag],
  },
  csw: { cql: ["filter", asText] },
  "oai-pmh": { set: ["set", asText], metadata_prefix: ["metadataPrefix", asText] },
};

const NOT_NEEDED: Record<string, string> = {
  api_version: "Version 3 of the API is always used.",
  rdf_format: "The syntax is recognised from the content.",
  continue_on_validation_errors: "A bad record always fails alone.",
  validator_profiles: "Records are not validated against a schema.",
  remote_groups: "A package's groups always become its themes.",
  remote_orgs: "A package's organisation always becomes its publisher.",
  read_only: "Only administrators edit harvested datasets.",
  user: "A harvest acts as no user.",
};
const NO_EQUIVALENT = "It has no equivalent here.";

export function translateSource(source: HarvestSource): { repository: NewRepository; notes: Note[] } {
  const protocol = PROTOCOLS.find(([pattern]) => pattern.test(source.type.toLowerCase()))?.[1];
  if (!protocol) {
    throw new AppError(
      "invalid",
      `The source type "${source.type}" has no equivalent. Try: repository add URL.`,
    );
  }
  // Without its filters, a source would bring in what its owner had left out.
  if (!isObject(source.config)) throw new AppError("invalid", "Its config is not a JSON object.");

  const notes: Note[] = [];
  const [frequency, difference] = FREQUENCIES[source.frequency.toUpperCase()] ?? ["once", NO_EQUIVALENT];
  if (difference) notes.push({ setting: "frequency", note: difference });
  if (source.private)
    notes.push({ setting: "private", note: "Its datasets are public once they are approved." });

  const isSocrataHome = /socrata/i.test(source.type) && URL.parse(source.url)?.pathname === "/";
  const url = isSocrataHome ? joinUrl(source.url, "data.json") : source.url;
  const draft: Draft = { url, protocol, name: source.title, frequency, paused: !source.active, options: {} };

  for (const [setting, value] of Object.entries(source.config)) {
    const note = applySetting(draft, setting, value, source);
    if (note) notes.push({ setting, note });
  }
  return { repository: draft, notes };
}

/** Returns a note, unless the setting carried over whole. */
function applySetting(
  draft: Draft,
  setting: string,
  value: unknown,
  source: HarvestSource,
): string | undefined {
  const option = new Map(Object.entries(OPTIONS[draft.protocol ?? ""] ?? {})).get(setting);
  if (option) draft.options[option[0]] = option[1](value);
  else if (setting === "user_agent") draft.userAgent = asText(value);
  else if (setting === "api_key") {
    const key = asText(value);
    draft.credentials = key ? { type: "api-key", header: "Authorization", key } : undefined;
  } else if (setting === "default_extras" && draft.protocol === "ckan")
    return addExtras(draft, value, source);
  else return Object.hasOwn(NOT_NEEDED, setting) ? NOT_NEEDED[setting] : NO_EQUIVALENT;
  return undefined;
}

function addExtras(draft: Draft, extras: unknown, source: HarvestSource): string | undefined {
  const pairs = Object.entries(asObject(extras)).map(([name, value]) => ({
    name,
    text: (asText(value) ?? JSON.stringify(value))
      .replaceAll("{harvest_source_id}", () => source.id ?? "")
      .replaceAll("{harvest_source_title}", () => source.title ?? ""),
  }));
  const perRun = pairs.filter(({ text }) => /\{harvest_(?:job|object)_id\}/.test(text));
  draft.options.defaultExtras = pairs
    .filter((pair) => !perRun.includes(pair))
    .map(({ name, text }) => `${name}=${text}`);
  if (perRun.length === 0) return undefined;
  return `Left out, because a job's or object's id would change every dataset in every run: ${perRun.map(({ name }) => name).join(", ")}.`;
}
