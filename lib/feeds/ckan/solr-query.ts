import { message, type Message } from "@/lib/messages/message";
import { AppError, invalidField } from "@/lib/model/errors";
import { allOf, anyOf, EVERYTHING, type FilterTree, not } from "@/lib/search/filter/tree";

export interface Range {
  /** Undefined is an open end. */
  from?: string;
  to?: string;
  includesFrom: boolean;
  includesTo: boolean;
}

/** What a field and its value or range mean. */
export type ReadTerm = (field: string, value: string | Range) => FilterTree;

const MAX_DEPTH = 20;
const VALUE = String.raw`"(?:[^"\\]|\\.)*"|(?:[^\s()[\]{}"\\]|\\.)+`;
const TOKENS = {
  and: /(?:AND|&&)(?=[\s(])/y,
  or: /(?:OR|\|\|)(?=[\s(])/y,
  not: /-|!|NOT(?=[\s(])/y,
  must: /\+/y,
  open: /\(/y,
  close: /\)/y,
  everything: /\*:\*/y,
  field: /(\w+):/y,
  range: new RegExp(String.raw`([[{])\s*(${VALUE})\s+TO\s+(${VALUE})\s*([\]}])`, "y"),
  value: new RegExp(VALUE, "y"),
};

export function unsupported(why: Message): AppError {
  return invalidField("fq", why);
}

/**
 * Reads the part of Solr's syntax that clients of CKAN send. OR joins its two neighbours and everything
 * else must hold, as in ckanext-harvest's `organization:a OR organization:b metadata_modified:[… TO *]`.
 */
export function parseSolrQuery(text: string, readTerm: ReadTerm): FilterTree {
  let at = 0;
  const unreadable = (): AppError => unsupported(message("feeds.ckan.unreadable", { character: at + 1 }));
  const atEnd = (): boolean => {
    while (/\s/.test(text[at] ?? "")) at++;
    return at === text.length;
  };
  const take = (token: keyof typeof TOKENS): RegExpExecArray | null => {
    if (atEnd()) return null;
    TOKENS[token].lastIndex = at;
    const match = TOKENS[token].exec(text);
    at += match?.[0].length ?? 0;
    return match;
  };

  function sequence(field: string | undefined, depth: number): FilterTree {
    const all: FilterTree[] = [];
    while (!atEnd() && text[at] !== ")") {
      if (all.length) take("and");
      const any = [term(field, depth)];
      while (take("or")) any.push(term(field, depth));
      all.push(anyOf(any));
    }
    return allOf(all);
  }

  function term(field: string | undefined, depth: number): FilterTree {
    if (depth > MAX_DEPTH) throw unsupported(message("feeds.tooDeep", { most: MAX_DEPTH }));
    if (take("not")) return not(term(field, depth + 1));
    take("must");
    if (take("everything")) return EVERYTHING;
    field ??= take("field")?.[1];
    if (take("open")) {
      const group = sequence(field, depth + 1);
      if (!take("close")) throw unreadable();
      return group;
    }
    if (!field) throw unreadable();

    const [, opening, from, to, closing] = take("range") ?? [];
    if (from && to) {
      const end = (value: string): string | undefined => (value === "*" ? undefined : unquoted(value));
      return readTerm(field, {
        from: end(from),
        to: end(to),
        includesFrom: opening === "[",
        includesTo: closing === "]",
      });
    }
    const value = take("value")?.[0];
    if (value === undefined) throw unreadable();
    if (value[0] !== '"' && /(?<!\\)[*?~^]/.test(value)) throw unsupported(message("feeds.ckan.wildcards"));
    return readTerm(field, unquoted(value));
  }

  const tree = sequence(undefined, 0);
  if (!atEnd()) throw unreadable();
  return tree;
}

function unquoted(value: string): string {
  return (value[0] === '"' ? value.slice(1, -1) : value).replace(/\\(.)/g, "$1");
}
