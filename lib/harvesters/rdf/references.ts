import type { Citation, Concept, DatasetDraft, Relation } from "../../model/dataset/dataset";
import { isLiteral, type Value } from "../../model/dataset/statements";
import { isUrl, themeOf } from "../../vocabulary/code-lists";
import { RELATION_PROPERTIES, THEME_FRAGMENT } from "../../vocabulary/dcat-properties";
import type { Name } from "../../vocabulary/namespaces";
import { always, type Fits, named, only } from "./rest";
import { datesOf, labelOf, labelsOf, plainOf, plainsOf, uriOf, valuesOf } from "./values";

// What a dataset points at: standards, thesauri and their concepts, and other resources.

export function citationOf(value: Value, languages: string[]): Citation {
  const text = plainOf(named(value));
  if (isLiteral(value)) return text && isUrl(text) ? { url: text } : { title: text };
  return {
    id: plainsOf(value, "dct:identifier")[0] ?? (text && !isUrl(text) ? text : undefined),
    title: labelOf(value, languages),
    url: text,
    issued: datesOf(value, "dct:issued")[0],
  };
}

export const fitsCitations = only("dct:identifier", "dct:title", "dct:issued", "owl:sameAs");

function conceptOf(node: Value, languages: string[]): Concept {
  const uri = uriOf(named(node));
  const [scheme] = valuesOf(node, "skos:inScheme");
  const theme = uri && themeOf(uri);
  if (theme && theme !== uri) return { label: theme };
  const label = labelOf(node, languages);
  return {
    label: label ?? uri ?? "",
    uri: label && !uri?.includes(THEME_FRAGMENT) ? uri : undefined,
    scheme: scheme && citationOf(scheme, languages),
  };
}

/** Subjects stand in for themes where a record has none, unless they are its keywords over again. */
export function themesOf(
  node: Value,
  keywords: DatasetDraft["keywords"],
  languages: string[],
): Pick<DatasetDraft, "themes" | "concepts"> {
  const read = (name: Name): Concept[] => {
    const values = valuesOf(node, name);
    return [
      ...labelsOf(values.filter(isLiteral), languages).map((label) => ({ label: themeOf(label) })),
      ...values.filter((value) => !isLiteral(value)).map((value) => conceptOf(value, languages)),
    ];
  };
  const [themes, subjects] = [read("dcat:theme"), read("dct:subject")];
  const listed = themes.length ? themes : subjects.filter(({ label }) => !keywords?.includes(label));
  return { themes: listed.map(({ label }) => label).sort(), concepts: [...themes, ...subjects] };
}

const targetOf = (value: Value | undefined): string | undefined =>
  plainOf(value && named(value)) ?? plainsOf(value, "dct:identifier")[0];

export function relationsOf(node: Value, languages: string[]): Partial<Relation>[] {
  const relation = (type: string | undefined, target: Value): Partial<Relation> => ({
    type,
    target: targetOf(target),
    title: isLiteral(target) ? undefined : labelOf(target, languages),
  });
  const direct = [...RELATION_PROPERTIES].flatMap(([type, name]) =>
    valuesOf(node, name).map((target) => relation(type, target)),
  );
  const qualified = valuesOf(node, "dcat:qualifiedRelation").flatMap((link) => {
    const [role] = valuesOf(link, "dcat:hadRole");
    const type = labelOf(role, languages) ?? plainOf(role)?.replace(/.*[/#]/, "");
    return valuesOf(link, "dct:relation").map((target) => relation(type, target));
  });
  return [...direct, ...qualified];
}

const fitsTargets: Fits = (targets) => targets.every(targetOf) && fitsCitations(targets);

export const FITTING_RELATIONS: Partial<Record<Name, Fits>> = {
  ...Object.fromEntries([...RELATION_PROPERTIES.values()].map((name) => [name, fitsTargets])),
  "dcat:inSeries": always,
  "dcat:servesDataset": always,
  // A role that is only a word is one of ours.
  "dcat:qualifiedRelation": (links) =>
    links.every((link) => !uriOf(valuesOf(link, "dcat:hadRole")[0]) && valuesOf(link, "dct:relation").length),
};
