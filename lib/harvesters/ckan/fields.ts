import { mainText, readLocalised } from "../shared/localised";
import { isObject } from "../shared/loose-json";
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

export function itemsOf(value: unknown): unknown[] {
  if (!value) return [];
  const plain = unpack(value);
  return Array.isArray(plain) ? plain : [plain];
}

const CORE_FIELDS = `id name title notes url type state private isopen version owner_org creator_user_id
  metadata_created metadata_modified license_id license_title license_url author author_email maintainer
  maintainer_email display_name title_for_slug`;

/** Bookkeeping and counters, which change while the dataset does not. */
const VOLATILE =
  /^(?:harvest|source_hash|num_|tracking|revision_|rating|qa$|archiver|last_(?:harvest|check|index)|indexed_ts|metadata[-_]date$)|(?:views|downloads|count|score)$/i;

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
      const value = this.raw[name] || this.#extras.get(name);
      if (!value || value === "[]" || (Array.isArray(value) && value.length === 0)) continue;
      this.#taken.push(name);
      return value;
    }
    return undefined;
  }

  text(...names: string[]): string | undefined {
    return textOf(this.take(...names));
  }

  rest(): Record<string, string> {
    const rest: Record<string, string> = Object.create(null);
    const keep = (name: string, value: unknown): void => {
      if (!value || value === "[]" || this.#taken.includes(name) || VOLATILE.test(name)) return;
      rest[name] = typeof value === "string" ? value : JSON.stringify(value);
    };
    for (const name in this.raw) {
      if (typeof this.raw[name] === "string" && !CORE.has(name)) keep(name, this.raw[name]);
    }
    for (const [name, value] of this.#extras) if (!name.startsWith("metadata_")) keep(name, value);
    return rest;
  }
}
