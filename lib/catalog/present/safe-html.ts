import MarkdownIt from "markdown-it";
import sanitizeHtml from "sanitize-html";
import { truncate } from "@/lib/model/text/clean-text";

// Indented lines in a harvested description are nearly always pretty-printed HTML or XML text, not code.
const markdown = new MarkdownIt({ html: true, linkify: true, breaks: true }).disable("code");

const KEPT_TAGS =
  "a b blockquote br caption code dd del div dl dt em h3 hr i li ol p pre s strong sub sup table tbody td tfoot th thead tr u ul".split(
    " ",
  );
/** Angle brackets around any other word, as in <year>, are part of the text. */
const HTML_TAGS = new Set([
  ...sanitizeHtml.defaults.allowedTags,
  ...KEPT_TAGS,
  ..."body center embed font form head html iframe img input link meta o:p object script style svg".split(
    " ",
  ),
]);
/** Some thirty printed pages. Drawing megabytes for each visit would hold up every other visitor. */
const LONGEST_TEXT = 100_000;
const LINK_SCHEMES = ["http:", "https:", "ftp:", "mailto:"];

/**
 * A source's Markdown, HTML or plain text as HTML that can run nothing and load nothing. A picture
 * becomes a link to it. Relative links are read against `base`, the dataset's page at its source.
 */
export function safeHtml(text: string, base?: string): string {
  const link = (address: string | undefined, label?: string): sanitizeHtml.Tag => {
    const url = address && URL.canParse(address, base) ? new URL(address, base) : undefined;
    return url && LINK_SCHEMES.includes(url.protocol)
      ? { tagName: "a", attribs: { href: url.href, rel: "nofollow noreferrer ugc" }, text: label }
      : { tagName: "span", attribs: {}, text: label };
  };

  const html = markdown
    .render(truncate(text, LONGEST_TEXT))
    .replace(/<(\/?([a-z][\w:-]*))/gi, (tag, rest: string, name: string) =>
      HTML_TAGS.has(name.toLowerCase()) ? tag : `&lt;${rest}`,
    );
  return sanitizeHtml(html, {
    allowedTags: [...KEPT_TAGS, "span"],
    allowedAttributes: { a: ["href", "rel"], td: ["colspan", "rowspan"], th: ["colspan", "rowspan"] },
    nestingLimit: 30,
    transformTags: {
      a: (_, { href }) => link(href),
      img: (_, { src, alt }) => link(src, alt || "Picture"),
      // The page's own headings stay above the source's.
      ...Object.fromEntries(["h1", "h2", "h4", "h5", "h6"].map((heading) => [heading, "h3"])),
    },
  });
}
