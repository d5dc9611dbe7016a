/** ArcGIS Hub fills a template for each record, and leaves the name standing where it has no value. */
const TEMPLATE = String.raw`\{\{\s*[A-Za-z_][\w.:|&' -]*\}\}`;
const UNFILLED = new RegExp(String.raw`^\s*(?:${TEMPLATE}|(?:https?:|mailto:)\S*${TEMPLATE}\S*)\s*$`);

/** Not "none", "unknown" or "NA", which can be terms of use, a frequency and Namibia. */
const FILLER = /^\s*(?:n\/a|n\.a|not (?:applicable|specified)|null|undefined|tbd|-+|\?+)\.?\s*$/i;
const LONGEST_FILLER = 18;

/** A template with nothing filled in, or an address that has one in it. */
export function isUnfilled(text: string): boolean {
  return text.includes("{{") && UNFILLED.test(text);
}

/** What stands where a value is missing. */
export function isPlaceholder(text: string): boolean {
  return (text.length <= LONGEST_FILLER && FILLER.test(text)) || isUnfilled(text);
}
