import { message } from "@/lib/messages/message";
import { escapeLike } from "@/lib/search/filter/like";
import { allOf, anyOf, type FilterTree, not } from "@/lib/search/filter/tree";
import type { XmlElement } from "@/lib/xml/element";
import { compare, type Comparison, isNull, like, overlaps } from "./conditions";
import { badConstraint } from "./exception";

/** Each with the one that means the same when its sides are swapped. */
const COMPARISONS = new Map<string, [Comparison, Comparison]>([
  ["PropertyIsEqualTo", ["=", "="]],
  ["PropertyIsLessThan", ["<", ">"]],
  ["PropertyIsLessThanOrEqualTo", ["<=", ">="]],
  ["PropertyIsGreaterThan", [">", "<"]],
  ["PropertyIsGreaterThanOrEqualTo", [">=", "<="]],
]);

/** Reads a `Filter` element of OGC Filter Encoding 1.1. */
export const readFilter = (filter: XmlElement): FilterTree =>
  filter.one("FeatureId|GmlObjectId") ? anyOf(partsOf(filter)) : allOf(partsOf(filter));

const partsOf = (parent: XmlElement): FilterTree[] => parent.all("*").map(treeOf);

function treeOf(element: XmlElement): FilterTree {
  const part = (path: string, within = element): XmlElement => {
    const found = within.one(path);
    if (!found) throw badConstraint(message("feeds.csw.incompleteTest", { name: element.name, part: path }));
    return found;
  };
  const property = (): string => part("PropertyName").text() ?? "";
  const literal = (within = element): string => part("Literal", within).text() ?? "";
  const area = (): FilterTree => {
    const envelope = part("Envelope");
    const corners = envelope.texts("lowerCorner|upperCorner").flatMap((corner) => corner.split(/\s+/));
    return overlaps(
      element.text("PropertyName") ?? "BoundingBox",
      corners.map(Number),
      envelope.attribute("srsName"),
    );
  };

  const comparison = COMPARISONS.get(element.name)?.[Number(element.one("*")?.name === "Literal")];
  if (comparison) return compare(property(), comparison, literal());
  switch (element.name) {
    case "And":
      return allOf(partsOf(element));
    case "Or":
      return anyOf(partsOf(element));
    case "Not":
      return not(allOf(partsOf(element)));
    case "PropertyIsNotEqualTo":
      return not(compare(property(), "=", literal()));
    case "PropertyIsBetween":
      return allOf([
        compare(property(), ">=", literal(part("LowerBoundary"))),
        compare(property(), "<=", literal(part("UpperBoundary"))),
      ]);
    case "PropertyIsLike":
      return like(property(), patternOf(element, literal()));
    case "PropertyIsNull":
      return isNull(property());
    case "BBOX":
    case "Intersects":
      return area();
    case "Disjoint":
      return allOf([not(area()), not(isNull("BoundingBox"))]);
    case "FeatureId":
    case "GmlObjectId":
      return compare("Identifier", "=", element.attribute("fid") ?? element.attribute("id") ?? "");
    default:
      throw badConstraint(message("feeds.csw.unknownOperator", { name: element.name }));
  }
}

/** Each test names its own special characters. */
function patternOf(test: XmlElement, text: string): string {
  const special = new Map([
    [test.attribute("wildCard") ?? "%", "%"],
    [test.attribute("singleChar") ?? "_", "_"],
  ]);
  const escape = test.attribute("escapeChar") ?? test.attribute("escape") ?? "\\";
  let pattern = "";
  let isEscaped = false;
  for (const character of text) {
    if (isEscaped || character !== escape)
      pattern += (!isEscaped && special.get(character)) || escapeLike(character);
    isEscaped = !isEscaped && character === escape;
  }
  return pattern;
}
