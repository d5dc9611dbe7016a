import { z } from "zod";
import { XmlElement } from "@/lib/xml/element";
import { parseXml } from "@/lib/xml/parse";
import type { RecordFormat } from "../harvester";
import { addText, type Localised, readLocalised } from "../shared/localised";
import { asObjects, asText, isObject, type JsonObject } from "../shared/loose-json";
import { localised } from "../shared/xml/languages";

/** Any SDMX structure, as SDMX-ML or as JSON. */
export type Artefact = XmlElement | JsonObject;

/** A dataflow, with what the rest of its message says about it. */
export type Dataflow = {
  artefact: Artefact;
  api: "2.1" | "3.0";
  themes: string[];
  agencyName?: string;
};

const StoredDataflow = z.object({
  artefact: z.union([z.string(), z.custom<JsonObject>(isObject)]),
  api: z.enum(["2.1", "3.0"]),
  themes: z.array(z.string()),
  agencyName: z.string().optional(),
});

export const DATAFLOW_FORMAT: RecordFormat<Dataflow> = {
  mediaType: "application/json",
  write: ({ artefact, api, themes, agencyName }) =>
    JSON.stringify({
      artefact: artefact instanceof XmlElement ? artefact.toXml() : artefact,
      api,
      themes,
      agencyName,
    }),
  read(text) {
    const { artefact, ...rest } = StoredDataflow.parse(JSON.parse(text));
    return { ...rest, artefact: typeof artefact === "string" ? parseXml(artefact) : artefact };
  },
};

// These readers hide the two syntaxes. Names are given as SDMX-ML spells them; JSON lowers the first letter.

const inJson = (name: string): string => name.charAt(0).toLowerCase() + name.slice(1);

export function field(artefact: Artefact, name: string): string | undefined {
  if (artefact instanceof XmlElement) return artefact.attribute(name) ?? artefact.text(name);
  return asText(artefact[inJson(name)]);
}

export const agencyOf = (artefact: Artefact): string | undefined =>
  field(artefact, "agencyID") ?? field(artefact, "agencyId");

export function texts(artefact: Artefact, name: string): Localised {
  if (artefact instanceof XmlElement) return localised(artefact.all(name));
  const all = artefact[`${inJson(name)}s`];
  // Fusion's own format lists pairs where the standard has a map.
  const pairs: Localised = new Map();
  for (const { locale, value } of asObjects(all)) addText(pairs, asText(locale) ?? "", asText(value) ?? "");
  return pairs.size
    ? pairs
    : readLocalised(isObject(all) && Object.keys(all).length ? all : artefact[inJson(name)]);
}

export function parts(artefact: Artefact, xmlPath: string, jsonName: string): Artefact[] {
  return artefact instanceof XmlElement ? artefact.all(xmlPath) : asObjects(artefact[jsonName]);
}

/** What a reference points at, as a URN spells it: "AGENCY:ID(1.0)", then ".ITEM" within a scheme. */
export function reference(artefact: Artefact, name: string): string | undefined {
  const ref = artefact instanceof XmlElement ? artefact.one(`${name}/Ref`) : undefined;
  if (!ref) {
    const urn =
      field(artefact, name) ?? (artefact instanceof XmlElement ? artefact.text(`${name}/URN`) : undefined);
    return urn?.split("=")[1];
  }
  const [agency, id, scheme] = ["agencyID", "id", "maintainableParentID"].map((each) => ref.attribute(each));
  const version = ref.attribute(scheme ? "maintainableParentVersion" : "version") ?? "1.0";
  return scheme ? `${agency}:${scheme}(${version}).${id}` : `${agency}:${id}(${version})`;
}

export const versionOf = (artefact: Artefact): string => field(artefact, "version") ?? "1.0";

export const keyOf = (artefact: Artefact): string =>
  `${agencyOf(artefact)}:${field(artefact, "id")}(${versionOf(artefact)})`;
