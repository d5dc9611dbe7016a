import { Parser } from "htmlparser2";

export type Tag = { name: string; attributes: Record<string, string> };

/** The opening tags of a page, or of its start. */
export function tagsOf(page = ""): Tag[] {
  const tags: Tag[] = [];
  new Parser({ onopentag: (name, attributes) => tags.push({ name, attributes }) }).end(page);
  return tags;
}
