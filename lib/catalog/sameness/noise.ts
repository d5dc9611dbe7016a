import type { Noise } from "@/lib/harvesters/harvester";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { normaliseDate } from "@/lib/model/text/dates";
import { isSameEssence, localName, type Path, type Rules } from "./essence";

// What changes while a dataset does not. These rules pass over only numbers, dates and labels, so no words
// get past a reviewer by them.

const COUNTED = "views?|visits?|hits|downloads?|followers|likes|ratings?|popularity|metrics|stats";
const QUALIFIER = "total|recent|unique|page|num|number|of|nb|count|average|last|week|month|log";
const COUNTER = new RegExp(`^(?:${QUALIFIER})*(?:${COUNTED})(?:${QUALIFIER}|${COUNTED})*$`, "i");
const NUMBER = /^\s*-?\d*(?:\.\d+)?\s*$/;
/** As a parser, Virtuoso and a server that skolemises write them. */
const BLANK_NODE = /^(?:_:|nodeID:\/\/|https?:\/\/[^/]+\/\.well-known\/genid\/)[\w./-]+$/;
/** Clocks write these. A date that a person chose has no time, or midnight. */
const TIME_OF_DAY = /\d[T ](?!00:00(?::00|$|[Z+-]))\d\d:\d\d/;
const DATE_OF_CHANGE = /modif|updat|changed|last.?edit|(?:date|time).?stamp|harvest|metadata.?date|metd/i;
const EPOCH = /^\d{10}(?:\d{3}|\.\d+)?$/;

function holdsOnlyNumbers(value: unknown): boolean {
  if (typeof value === "string") return NUMBER.test(value);
  if (typeof value !== "object" || value === null) return typeof value !== "boolean";
  return Object.entries(value).every(([name, part]) => name === "@type" || holdsOnlyNumbers(part));
}

function isCounterOrLabel(path: Path, value: unknown): boolean {
  if (typeof value === "string" && BLANK_NODE.test(value)) return true;
  const name = path.at(-1) ?? "";
  return name.length < 200 && holdsOnlyNumbers(value) && COUNTER.test(localName(name).replace(/[_-]/g, ""));
}

function isDateOfChange(path: Path, value: unknown, modified?: ReadonlySet<string | undefined>): boolean {
  if (typeof value === "object") return false;
  const text = String(value);
  const date = text.length < 40 && /\d{4}/.test(text) ? normaliseDate(text) : undefined;
  if (date && (TIME_OF_DAY.test(text) || modified?.has(date))) return true;
  return (
    (date !== undefined || EPOCH.test(text)) && path.some((name) => DATE_OF_CHANGE.test(localName(name)))
  );
}

/** For comparing originals. Whatever they call the dates that these documents took as `modified`, those are noise. */
export function rulesForOriginals(noise: Noise, documents: readonly DatasetDocument[]): Rules {
  const modified = new Set(
    documents.flatMap((document) => [document, ...document.distributions]).map((part) => part.modified),
  );
  const endings = noise.filter((one) => typeof one === "string").map((ending) => ending.split("/").reverse());
  const patterns = noise.filter((one) => typeof one !== "string");
  return {
    isNoise: (path, value) =>
      endings.some((names) => names.every((name, index) => path.at(-1 - index) === name)) ||
      patterns.some((pattern) => (path.at(-1) ?? "").search(pattern) >= 0) ||
      isCounterOrLabel(path, value) ||
      isDateOfChange(path, value, modified),
  };
}

const IN_ORDER = new Set(["creators", "distributions", "thumbnails"]);
const isStatement = (path: Path): boolean => path.includes("statements");

const WITH_DATES: Rules = {
  isNoise: (path, value) => isStatement(path) && isCounterOrLabel(path, value),
  isOrdered: (path) => path.length === 1 && IN_ORDER.has(path[0] ?? ""),
};

const WITHOUT_DATES: Rules = {
  ...WITH_DATES,
  isNoise: (path, value) =>
    isStatement(path)
      ? isCounterOrLabel(path, value) || isDateOfChange(path, value)
      : path.at(-1) === "modified" && isDateOfChange(path, value),
};

export type Difference = "none" | "dates" | "content";

export function compareDocuments(before: DatasetDocument, after: DatasetDocument): Difference {
  if (!isSameEssence(before, after, WITHOUT_DATES)) return "content";
  return isSameEssence(before, after, WITH_DATES) ? "none" : "dates";
}
