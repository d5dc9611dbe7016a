import { message } from "@/lib/messages/message";
import { allOf, anyOf, type FilterTree, not } from "@/lib/search/filter/tree";
import { compare, type Comparison, isNull, like, overlaps } from "./conditions";
import { badConstraint } from "./exception";

const TOKEN = /\s*('(?:[^']|'')*'|"[^"]*"|<>|[<>!]=|[=<>(),]|[^\s=<>!(),'"]+)/y;
const MOST_DEPTH = 32;
const COMPARISONS = new Map<string, Comparison>([
  ...(["=", "<", "<=", ">", ">="] as const).map((sign) => [sign, sign] as const),
  ["BEFORE", "<"],
  ["AFTER", ">"],
]);

/** Reads the Common Query Language of CSW 2.0.2. Its keywords may be in any case. */
export function readCql(text: string): FilterTree {
  const reader = new CqlReader(text.trimEnd());
  const tree = reader.alternatives(0);
  return reader.isAtEnd() ? tree : reader.refuse();
}

class CqlReader {
  #at = 0;

  constructor(private readonly text: string) {}

  isAtEnd = (): boolean => this.#at === this.text.length;

  refuse(): never {
    throw badConstraint(message("feeds.csw.unreadableCql", { character: this.#at + 1 }));
  }

  alternatives(depth: number): FilterTree {
    if (depth > MOST_DEPTH) throw badConstraint(message("feeds.tooDeep", { most: MOST_DEPTH }));
    return anyOf(this.#list("OR", () => allOf(this.#list("AND", () => this.#factor(depth)))));
  }

  #factor(depth: number): FilterTree {
    let isNegated = false;
    while (this.#take("NOT")) isNegated = !isNegated;
    const tree = this.#peek() === "(" ? this.#inBrackets(() => this.alternatives(depth + 1)) : this.#test();
    return isNegated ? not(tree) : tree;
  }

  #test(): FilterTree {
    if (this.#take("BBOX")) {
      const [name = "", ...rest] = this.#values();
      return overlaps(name, rest.slice(0, 4).map(Number), rest[4]);
    }
    if (this.#take("INTERSECTS")) return this.#inBrackets(() => this.#envelope());

    const name = this.#value();
    if (this.#take("<>") || this.#take("!=")) return not(compare(name, "=", this.#value()));
    for (const [sign, comparison] of COMPARISONS)
      if (this.#take(sign)) return compare(name, comparison, this.#value());

    const isAboutNull = this.#take("IS");
    const isNegated = this.#take("NOT");
    const tree = isAboutNull ? (this.#expect("NULL"), isNull(name)) : this.#predicate(name);
    return isNegated ? not(tree) : tree;
  }

  #predicate(name: string): FilterTree {
    if (this.#take("LIKE") || this.#take("ILIKE")) return like(name, this.#value());
    if (this.#take("IN")) return anyOf(this.#values().map((value) => compare(name, "=", value)));
    const between = (from = "", to = ""): FilterTree =>
      allOf([compare(name, ">=", from), compare(name, "<=", to)]);
    if (this.#take("DURING")) return between(...this.#value().split("/"));
    this.#expect("BETWEEN");
    const from = this.#value();
    this.#expect("AND");
    return between(from, this.#value());
  }

  #envelope(): FilterTree {
    const name = this.#value();
    this.#expect(",");
    this.#expect("ENVELOPE");
    const [west, east, north, south] = this.#values();
    return overlaps(name, [west, south, east, north].map(Number));
  }

  #list<Item>(separator: string, read: () => Item): Item[] {
    const items = [read()];
    while (this.#take(separator)) items.push(read());
    return items;
  }

  #inBrackets<Inner>(read: () => Inner): Inner {
    this.#expect("(");
    const inner = read();
    this.#expect(")");
    return inner;
  }

  #values = (): string[] => this.#inBrackets(() => this.#list(",", () => this.#value()));

  /** A name, a number, a date or a quoted text. */
  #value(): string {
    const token = this.#peek();
    if (!token || /^[=<>!(),]/.test(token)) this.refuse();
    this.#at = TOKEN.lastIndex;
    if (token[0] === "'") return token.slice(1, -1).replaceAll("''", "'");
    return token[0] === '"' ? token.slice(1, -1) : token;
  }

  #peek(): string | undefined {
    TOKEN.lastIndex = this.#at;
    return TOKEN.exec(this.text)?.[1];
  }

  #take(keyword: string): boolean {
    const isNext = this.#peek()?.toUpperCase() === keyword;
    if (isNext) this.#at = TOKEN.lastIndex;
    return isNext;
  }

  #expect(keyword: string): void {
    if (!this.#take(keyword)) this.refuse();
  }
}
