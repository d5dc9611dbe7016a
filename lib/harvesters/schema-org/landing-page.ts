import { Parser } from "htmlparser2";
import { charsetOf, decodeReply } from "@/lib/http/decode-text";
import { parseJson } from "@/lib/http/parse-json";
import type { HttpResponse } from "@/lib/http/types";
import type { JsonObject } from "../shared/loose-json";
import { datasetsIn } from "./json-ld";

export const PAGE_TYPES = "text/html, application/ld+json;q=0.9, */*;q=0.1";
const META_CHARSET = /<meta\s[^>]*charset\s*=\s*["']?([\w-]+)/i;

export interface Markup {
  datasets: JsonObject[];
  /** A file of JSON-LD that the page says describes it. */
  describedBy?: string;
}

export function textOfPage({ bytes, headers }: HttpResponse): string {
  const declared =
    charsetOf(headers) ?? META_CHARSET.exec(Buffer.from(bytes.subarray(0, 1024)).toString("latin1"))?.[1];
  return decodeReply(bytes, declared);
}

/** Reads a page, or a file of JSON-LD such as Croissant's. It throws if a dataset's JSON is broken. */
export function markupOf(text: string): Markup {
  if (/^\s*[[{]/.test(text)) return { datasets: datasetsIn([parseJson(text)]) };
  const last = [...text.matchAll(/ld(?:\+|&#)/gi)].at(-1);
  if (!last) return { datasets: [] };
  // Most of a page comes after its last JSON-LD, and need not be parsed.
  const end = text.indexOf("</script>", last.index);

  const scripts: string[] = [];
  let script: string | undefined;
  let describedBy: string | undefined;
  new Parser({
    onopentag(name, { type = "", rel = "", href }) {
      if (!/^\s*application\/ld\+json/i.test(type)) return;
      if (name === "script") script = "";
      else if (name === "link" && /describedby|alternate/i.test(rel)) describedBy ??= href;
    },
    ontext(part) {
      if (script !== undefined) script += part;
    },
    onclosetag() {
      if (script !== undefined) scripts.push(script);
      script = undefined;
    },
  }).end(end < 0 ? text : text.slice(0, end));

  return { datasets: datasetsIn(scripts.flatMap(parseScript)), describedBy };
}

/** A broken script about something else, such as the page's breadcrumbs, costs nothing. */
function parseScript(script: string): unknown {
  try {
    // Templates leave line breaks inside strings, and search engines put up with that.
    return parseJson(script.replace(/[\t\n\r]/g, " "));
  } catch (error) {
    if (/Dataset"/.test(script)) throw error;
    return [];
  }
}
