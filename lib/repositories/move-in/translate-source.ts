import { asList, asObject, asText, asTexts, isObject } from "@/lib/harvesters/shared/loose-json";
import { joinUrl } from "@/lib/harvesters/shared/urls";
import { message, type Message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { AppError } from "@/lib/model/errors";
import type { Frequency } from "@/lib/model/repository/frequency";
import type { NewRepository } from "@/lib/model/repository/repository";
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

const FREQUENCIES: Record<string, [Frequency, difference?: Message]> = {
  MANUAL: ["once"],
  ALWAYS: ["hourly", message("repositories.moveIn.notes.always")],
  DAILY: ["daily"],
  WEEKLY: ["weekly"],
  BIWEEKLY: ["twice-monthly", message("repositories.moveIn.notes.biweekly")],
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

const NOT_NEEDED: Record<string, Message> = {
  api_version: message("repositories.moveIn.notes.apiVersion"),
  rdf_format: message("repositories.moveIn.notes.rdfFormat"),
  continue_on_validation_errors: message("repositories.moveIn.notes.validationErrors"),
  validator_profiles: message("repositories.moveIn.notes.validatorProfiles"),
  remote_groups: message("repositories.moveIn.notes.remoteGroups"),
  remote_orgs: message("repositories.moveIn.notes.remoteOrganisations"),
  read_only: message("repositories.moveIn.notes.readOnly"),
  user: message("repositories.moveIn.notes.user"),
};
const NO_EQUIVALENT = message("repositories.moveIn.notes.noEquivalent");

export function translateSource(source: HarvestSource): { repository: NewRepository; notes: Note[] } {
  const protocol = PROTOCOLS.find(([pattern]) => pattern.test(source.type.toLowerCase()))?.[1];
  if (!protocol) {
    throw new AppError("invalid", message("repositories.moveIn.unknownType", { type: source.type }));
  }
  // Without its filters, a source would bring in what its owner had left out.
  if (!isObject(source.config)) throw new AppError("invalid", message("repositories.moveIn.badConfig"));

  const notes: Note[] = [];
  const [frequency, difference] = FREQUENCIES[source.frequency.toUpperCase()] ?? ["once", NO_EQUIVALENT];
  if (difference) notes.push({ setting: "frequency", note: say(difference) });
  if (source.private)
    notes.push({ setting: "private", note: say(message("repositories.moveIn.notes.private")) });

  const isSocrataHome = /socrata/i.test(source.type) && URL.parse(source.url)?.pathname === "/";
  const url = isSocrataHome ? joinUrl(source.url, "data.json") : source.url;
  const draft: Draft = { url, protocol, name: source.title, frequency, paused: !source.active, options: {} };

  for (const [setting, value] of Object.entries(source.config)) {
    const note = applySetting(draft, setting, value, source);
    if (note) notes.push({ setting, note: say(note) });
  }
  return { repository: draft, notes };
}

/** Returns a note, unless the setting carried over whole. */
function applySetting(
  draft: Draft,
  setting: string,
  value: unknown,
  source: HarvestSource,
): Message | undefined {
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

function addExtras(draft: Draft, extras: unknown, source: HarvestSource): Message | undefined {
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
  return message("repositories.moveIn.notes.perRunExtras", { names: perRun.map(({ name }) => name) });
}
