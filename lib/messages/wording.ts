import { ENGLISH } from "./en";
import type { Message, Parameter } from "./message";

// For what is done to stored messages without putting them into words.

type Catalog = { readonly [key: string]: string | Catalog };

function flatten(catalog: Catalog, prefix = ""): [code: string, wording: string][] {
  return Object.entries(catalog).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

const WORDINGS = new Map(flatten(ENGLISH));

/** The codes whose own wording holds a word, which is given in lower case. */
export function codesSaying(word: string): string[] {
  return [...WORDINGS].filter(([, wording]) => wording.toLowerCase().includes(word)).map(([code]) => code);
}

/** Applies `change` to each text that a message shows, however deep. One that only chooses a wording stays. */
export function mapTexts({ code, params }: Message, change: (text: string) => string): Message {
  if (!params) return { code };
  const mapOne = (value: string | Message): string | Message =>
    typeof value === "string" ? change(value) : mapTexts(value, change);
  const map = (name: string, value: Parameter): Parameter => {
    if (typeof value === "number" || WORDINGS.get(code)?.includes(`{${name}, select`)) return value;
    return typeof value === "string" || "code" in value ? mapOne(value) : value.map(mapOne);
  };
  const mapped = Object.entries(params).map(([name, value]) => [name, map(name, value)]);
  return { code, params: Object.fromEntries(mapped) };
}
