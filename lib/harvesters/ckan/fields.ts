import { isUrl } from "../../vocabulary/code-lists";
import { mainText, readLocalised } from "../shared/localised";
import { isObject } from "../shared/loose-json";
import { VOLATILE } from "../shared/noise";
import type { Package } from "./action-api";

/** CKAN stores only text, so schemas put JSON inside strings. Some strings only look like it. */
export function unpack(value: unknown): unknown {
  if (typeof value !== "string" || (value[0] !== "{" && value[0] !== "[")) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** One text, from a string, a number or a map of languages. */
export function textOf(value: unknown, languages?: readonly string[]): string | undefined {
  if (!value) return undefined;
  const plain = unpack(value);
  if (typeof plain === "string") return plain;
  return mainText(readLocalised(plain), languages);
}

export function asUrl(value: unknown): string | undefined {
  return typeof value === "string" && isUrl(value) ? value : undefined;
}

export function textsOf(value: unknown): string[] {
  return itemsOf(value).flatMap((item) => textOf(item) ?? []);
}

export function itemsOf(value: unknown): unknown[] {
  if (!value) return [];
  const plain = unpack(value);
  return Array.isArray(plain) ? plain : [plain];
}

const CORE_FIELDS = `id name title notes url type state private isopen version owner_org creator_user_id
  metadata_created metadata_modified license_id license_title license_url author author_email maintainer
  maintainer_email display_name title_for_slug`;

const CORE = new Set(CORE_FIELDS.split(/\s+/));

/**
 * A package's fields, whether its schema keeps them at the top or among the extras. It notes which ones
 * the mapping took, so that the rest can be kept as extras and nothing is dropped.
 */
export class Fields {
  readonly #extras = new Map<string, unknown>();
  readonly #taken: string[] = [];

  constructor(readonly raw: Package) {
    const { extras } = raw;
    if (isObject(extras)) this.#extras = new Map(Object.entries(extras));
    else if (Array.isArray(extras)) {
      for (const extra of extras) {
        if (isObject(extra) && typeof extra.key === "string") this.#extras.set(extra.key, extra.value);
      }
    }
  }

  /** The first of these fields that has a value. */
  take(...names: string[]): unknown {
    for (const name of names) {
      const value = this.peek(name);
      if (!value || value === "[]" || (Array.isArray(value) && value.length === 0)) continue;
      this.#taken.push(name);
      return value;
    }
    return undefined;
  }

  /** A field's value, without taking it. */
  peek(name: string): unknown {
    return this.raw[name] || this.#extras.get(name);
  }

  /** What `read` makes of a field. One that it makes nothing of is not taken, and so stays an extra. */
  read<Value>(name: string, read: (value: unknown) => Value | undefined): Value | undefined {
    const given = this.peek(name);
    const value = given ? read(given) : undefined;
    if (value !== undefined) this.#taken.push(name);
    return value;
  }

  /** The same for a list, which is taken only if each item can be read. */
  list<Item>(name: string, read: (item: unknown) => Item | undefined): Item[] | undefined {
    return this.read(name, (value) => {
      const items = itemsOf(value).map(read);
      return items.length > 0 && items.every((item) => item !== undefined) ? items : undefined;
    });
  }

  text(...names: string[]): string | undefined {
    return textOf(this.take(...names));
  }

  rest(): Record<string, string> {
    const rest: Record<string, string> = Object.create(null);
    const keep = (name: string, value: unknown): void => {
      if (value == null || value === "[]" || this.#taken.includes(name) || VOLATILE.test(name)) return;
      rest[name] = typeof value === "string" ? value : JSON.stringify(value);
    };
    for (const name in this.raw) {
      if (typeof this.raw[name] === "string" && !CORE.has(name)) keep(name, this.raw[name]);
    }
    for (const [name, value] of this.#extras) keep(name, value);
    return rest;
  }
}
