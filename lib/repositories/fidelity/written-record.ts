import { unescape } from "node:querystring";
import { plainText } from "@/lib/search/text/plain-text";
import { codesOf, plainForm } from "./meaning";
import type { StatedValue } from "./stated-values";

export type Finding = "found" | "unclear" | "missing";

/** A value in the forms by which it is compared. */
export interface Comparable {
  name: string;
  form: string;
  items: string[];
  codes: string[];
}

const EPOCH_MILLISECONDS = /^1\d{12}$/;
/** Any record may hold these for reasons of its own. */
const COMMONPLACE = /^(?:true|false|null|none|yes|-?\d{1,3}|-?\d\.\d|.{1,2})$/;
/** A shorter text may stand inside another by chance. */
const SHORTEST_QUOTATION = 20;
/** Every standard has its own names for coordinates. */
const OF_A_PLACE = /bbox|bound|geometry|longitude|latitude|coverage|spatial$/i;
/** A shape in WKT or GeoJSON, a DCMI box or period, some numbers, or an interval. */
const OF_FIGURES =
  /^(?:(?:multi)?(?:polygon|point)|\{ ?"(?:type|coordinates)"|[a-z]+=|[\d.:tz+-]+[,/ ][\d.,: tz+-]*$)/;
const FIGURE = /-?\d[\d.:tz+-]*/g;
const FEW_WORDS = /^\S+(?: \S+){0,2}$/;
const BETWEEN_WORDS = /[^a-z\d]+/;
const WORD = /^[a-z]+$/;

export function comparable({ property, name, text }: StatedValue): Comparable {
  const form = formOf(text);
  return {
    name: OF_A_PLACE.test(property) ? "place" : name.replace(/^.*:|[^a-z\d]/gi, "").toLowerCase(),
    form,
    items: itemsOf(form),
    codes: codesOf(text, property),
  };
}

function formOf(text: string): string {
  if (EPOCH_MILLISECONDS.test(text)) return formOf(new Date(Number(text)).toISOString());
  return plainForm(text.includes("<") ? plainText(text) || text : text)
    .replace(/T00:00:00Z$|^tel:/, "")
    .toLowerCase();
}

/** One standard writes a list, a box or a period as one text, and another item by item. */
function itemsOf(form: string): string[] {
  if (OF_FIGURES.test(form)) return (form.match(FIGURE) ?? []).map(formOf);
  const items = form.split(/ ?[,;|] ?/);
  return items.length > 1 ? items.filter(Boolean).map(formOf) : [];
}

/** What one output says of one dataset. */
export class WrittenRecord {
  /** By form, the names that it stands under. */
  readonly #names = new Map<string, Set<string>>();
  readonly #codes = new Set<string>();
  readonly #texts: string;
  #words?: Set<string>;
  /** The parts of its addresses and short titles. */
  readonly #fragments = new Set<string>();

  /** `blank` is what the same output says of a dataset that has nothing to say. */
  constructor(
    values: readonly Comparable[],
    private readonly blank?: WrittenRecord,
  ) {
    for (const { name, form, items, codes } of values) {
      for (const one of [form, ...items]) this.#names.set(one, (this.#names.get(one) ?? new Set()).add(name));
      for (const code of codes) this.#codes.add(code);
      if (FEW_WORDS.test(form))
        for (const part of unescape(form).split(/[ /?&=#]/)) this.#fragments.add(part);
    }
    this.#texts = values.map(({ form }) => form).join("\n");
  }

  find({ name, form, items, codes }: Comparable): Finding {
    if (codes.some((code) => this.#codes.has(code))) return "found";
    const names = this.#names.get(form);
    if (names?.has(name)) return "found";
    // The frequency "annual" is not the keyword "annual".
    if (names) return this.#mayBeChance(form) || (codes.length > 0 && WORD.test(form)) ? "unclear" : "found";
    if (items.length > 0 && items.every((item) => this.#names.has(item)))
      return items.every((item) => this.#mayBeChance(item) && !this.#names.get(item)?.has(name))
        ? "unclear"
        : "found";

    if (form.length >= SHORTEST_QUOTATION && this.#quotes(form))
      return this.blank && this.blank.#quotes(form) ? "unclear" : "found";
    // A layer's name may go out only as in "WMS roads" or "?layers=roads".
    return this.#fragments.has(form) && !this.#mayBeChance(form) ? "unclear" : "missing";
  }

  /** A record may have thousands of files, so the whole text is searched only if it has all the words. */
  #quotes(form: string): boolean {
    if (this.#fragments.has(form)) return true;
    const words = (this.#words ??= new Set(this.#texts.split(BETWEEN_WORDS)));
    return form.split(BETWEEN_WORDS).every((word) => !word || words.has(word)) && this.#texts.includes(form);
  }

  #mayBeChance(form: string): boolean {
    return COMMONPLACE.test(form) || (this.blank !== undefined && this.blank.#names.has(form));
  }
}
