import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import type { Facet } from "@/lib/model/search/facets";
import type { FacetValue, SearchResults } from "@/lib/model/search/search";
import { languageName } from "@/lib/vocabulary/languages";
import { findInspireTheme, findTheme, findTopicCategory } from "@/lib/vocabulary/themes";
import { protocolTitle } from "./protocols";

type Facets = SearchResults["facets"];

/** Puts words to the values that are codes. */
export async function labelFacets(facets: Facets): Promise<Facets> {
  const labelled = (facet: Facet, labelOf: (item: FacetValue) => string): FacetValue[] =>
    facets[facet].map((item) => ({ ...item, label: labelOf(item) }));
  return {
    ...facets,
    protocol: await Promise.all(
      facets.protocol.map(async (item) => ({ ...item, label: await protocolTitle(item.value) })),
    ),
    hasTable: labelled("hasTable", ({ value }) =>
      say(value === "true" ? message("catalog.hasTable") : message("catalog.hasNoTable")),
    ),
    hvd: labelled("hvd", ({ value }) =>
      say(value === "true" ? message("catalog.highValue") : message("catalog.notHighValue")),
    ),
    theme: labelled("theme", themeLabel),
    language: labelled("language", ({ value }) => languageName(value, "en")),
    kind: labelled("kind", ({ value }) => say(message("catalog.kind", { kind: value }))),
  };
}

/** The lists share labels, such as Environment. */
function themeLabel({ value, label }: FacetValue): string {
  const [category, inspire] = [findTopicCategory(value), findInspireTheme(value)];
  if (category) return say(message("catalog.themeOnList", { label: category.label, list: "ISO" }));
  if (inspire) return say(message("catalog.themeOnList", { label: inspire.label, list: "INSPIRE" }));
  return findTheme(value)?.label ?? label.replace(/^https?:\/\/(?:www\.)?/, "");
}
