import type { DatasetDraft } from "../../../model/dataset/dataset";
import type { Link } from "./links";

/** STAC's words for "see the licence link". */
const NOT_A_LICENCE = /^(?:proprietary|various|other)$/i;

/** From a record's or an asset's `license`, and its links. */
export function licenceOf(declared: string | undefined, links: Link[] = []): DatasetDraft["license"] {
  const link = links.find(({ rel }) => rel === "license");
  if (declared?.startsWith("http")) return { url: declared, title: link?.title };
  if (!declared || NOT_A_LICENCE.test(declared)) return { title: link?.title ?? declared, url: link?.href };
  return declared.includes(" ")
    ? { title: declared, url: link?.href }
    : { id: declared, title: link?.title, url: link?.href };
}
