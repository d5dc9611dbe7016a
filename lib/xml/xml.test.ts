import { Readable } from "node:stream";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { BAD_BYTES } from "@/lib/http/decode-text";
import { SourceError } from "@/lib/model/errors";
import { serve } from "@/test/support/serve";
import { escapeXml, type XmlElement } from "./element";
import { type CutItem, MAX_DEPTH, parseXml, XmlParser } from "./parse";
import { readXml } from "./read";
import { inWholeMarkup } from "./repair";

const SEEDED = { seed: 19139, numRuns: 200 };

function faultOf(xml: string) {
  try {
    parseXml(xml);
  } catch (error) {
    expect(error).toBeInstanceOf(SourceError);
    return (error as SourceError).code;
  }
}

describe("reading", () => {
  const root = parseXml(
    `<r xmlns:x="urn:x" xmlns:href="urn:h"><x:a x:href=" u ">0</x:a><b><![CDATA[<i> &amp; &]]></b><a> </a><a>2</a></r>`,
  );

  test("ignores prefixes, keeps values as text and keeps document order", () => {
    expect(root.texts("a")).toEqual(["0", "2"]);
    expect(root.texts("b|a")).toEqual(["0", "<i> &amp; &", "2"]);
    expect(root.all("*").map(({ name }) => name)).toEqual(["a", "b", "a", "a"]);
    expect([root.one("a")?.attribute("href"), root.attribute("href")]).toEqual(["u", undefined]);
  });

  test("elements named like an object's own properties are ordinary", () => {
    const odd = parseXml(
      "<r><__proto__>a</__proto__><constructor>b</constructor><_>c</_><cdata>d</cdata></r>",
    );
    expect(odd.texts("*")).toEqual(["a", "b", "c", "d"]);
  });

  test("illegal characters, raw or escaped, do not cost the page", () => {
    const title = parseXml("<t>a\vb\0c&#11;d&#x0;e&#xD800;f&#x1F600;</t>");
    expect(title.text()).toBe("a b c d e f😀");
    expect(title.toXml()).toBe("<t>a b c d e f&#x1F600;</t>");
  });

  test("bare ampersands and HTML's entities become well-formed text", () => {
    const text = parseXml('<t u="?a=1&b=2">R&D &eacute;t&eacute;</t>');
    expect([text.text(), text.attribute("u")]).toEqual(["R&D été", "?a=1&b=2"]);
    expect(text.toXml()).not.toMatch(/&(?!#)/);
  });

  test("a document's own entities are neither expanded nor loaded", () => {
    const doctype = '<!DOCTYPE t [<!ENTITY a "boom"><!ENTITY b SYSTEM "file:///nothing">]>';
    expect(parseXml(`${doctype}<t>&a;&b;</t>`).text()).toBe("&a;&b;");
  });

  test("text after the root is ignored", () => {
    expect(parseXml("\n<?xml version='1.0'?><t>a</t><br>Warning: slow query").text()).toBe("a");
  });
});

describe("faults are named", () => {
  test.each([
    ["<!DOCTYPE html><html><p>Down<br></html>", "html-page"],
    ['<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"/>', "html-page"],
    ['{"error": true}', "not-xml"],
    ["", "not-xml"],
    ["<a><b></a>", "malformed-xml"],
    ["<a><b c=d/></a>", "malformed-xml"],
    ["<a>".repeat(MAX_DEPTH + 1), "too-deep"],
  ])("%.40s is %s", (xml, code) => expect(faultOf(xml)).toBe(code));

  test("documents that would take too much memory are refused", () => {
    const attributes = Array.from({ length: 501 }, (_, index) => `a${index}=""`).join(" ");
    expect([`<a ${attributes}/>`, `<a b="${"x".repeat(2e6)}"/>`].map(faultOf)).toEqual([
      "too-large",
      "too-large",
    ]);
    expect(() => parseXml(`<a>${"&".repeat(100_001)}</a>`)).toThrow("stray ampersands");
  });

  test("a document cut anywhere is cut short", () => {
    const xml = '<?xml version="1.0"?><a b="c"><d>e &amp; f</d><![CDATA[g]]><!-- h --><i/></a>';
    for (let end = 1; end < xml.length; end++)
      expect(faultOf(xml.slice(0, end)), xml.slice(0, end)).toBe("truncated");
  });

  test("any text is either parsed or refused with a source error", () => {
    const pieces = fc.constantFrom(
      "<a>",
      "</a>",
      "<b x='",
      "'/>",
      "&",
      "#1;",
      "<![CDATA[",
      "]]>",
      "<!--",
      "-->",
      "<?",
      "\0",
      "é",
    );
    fc.assert(
      fc.property(fc.array(pieces), (parts) => void faultOf(parts.join(""))),
      SEEDED,
    );
  });
});

describe("originals", () => {
  test("declare the outer namespaces that they use, whatever else the page declares", () => {
    const record = '<g:r xsi:type="t:T">photos: <g:n/></g:r>';
    const pages = [
      'xmlns:g="G" xmlns:t="T" xmlns:xsi="X"',
      'xmlns:xsi="X" xmlns:os="O" xmlns:t="T" xmlns:g="G"',
    ];
    for (const declarations of pages) {
      expect(parseXml(`<p ${declarations}>${record}</p>`).one("r")?.toXml()).toBe(
        '<g:r xmlns:g="G" xmlns:t="T" xmlns:xsi="X" xsi:type="t:T">photos: <g:n/></g:r>',
      );
    }
  });

  test("can leave out children", () => {
    expect(parseXml("<l><n>a</n>\n <l>b</l>\n <l/><t/></l>").toXml("l")).toBe("<l><n>a</n><t/></l>");
  });

  test("read back as the same tree, and write the same text again", () => {
    const { element } = fc.letrec<{ element: string }>((tie) => ({
      element: fc
        .tuple(
          fc.constantFrom("a", "p:b", "q:c"),
          fc.string({ unit: "binary", maxLength: 8 }).map(escapeXml),
          fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie("element"), { maxLength: 3 })),
        )
        .map(([name, text, children]) => `<${name} v="${text}">${text}${children.join("\n")}</${name}>`),
    }));
    const shape = (each: XmlElement): unknown => [
      each.name,
      each.text(),
      each.attribute("v"),
      each.all("*").map(shape),
    ];
    fc.assert(
      fc.property(fc.array(element, { minLength: 1, maxLength: 3 }), (records) => {
        const found = parseXml(`<page xmlns="D" xmlns:p="P" xmlns:q="Q">😀${records.join("")}</page>`).all(
          "*",
        );
        expect(found).toHaveLength(records.length);
        for (const record of found) {
          const again = parseXml(record.toXml());
          expect([shape(again), again.toXml()]).toEqual([shape(record), record.toXml()]);
        }
      }),
      SEEDED,
    );
  });
});

test("a document read in parts, with its items cut out, gives the same elements as one read whole", async () => {
  const padding = "x".repeat(20_000);
  const content = fc.constantFrom(
    "R&D &eacute; 😀",
    `<![CDATA[<i> & ${padding}<b>]]>`,
    `<!-- <i> & ${padding}< -->`,
    `<p:t v="a>b &amp; ${padding}"/>`,
    "\n  ",
  );
  const { item } = fc.letrec<{ item: string }>((tie) => ({
    item: fc
      .array(fc.oneof({ maxDepth: 3 }, content, tie("item")), { maxLength: 5 })
      .map((parts) => `<i>${parts.join("")}</i>`),
  }));
  const inOrder = (element: XmlElement): XmlElement[] =>
    element.all("i").flatMap((each) => [each, ...inOrder(each)]);

  await fc.assert(
    fc.asyncProperty(
      fc.array(item, { maxLength: 5 }),
      fc.integer({ min: 500, max: 40_000 }),
      async (items, size) => {
        const xml = `<r xmlns:p="P">${items.join(" <o/>\n")}</r>`;
        const cut: CutItem[] = [];
        const parser = new XmlParser({
          choose: (path) => (path.at(-1) === "i" ? "cut" : undefined),
          take: (each) => (cut[each.number] = each),
        });
        for await (const part of inWholeMarkup(
          Readable.from(xml.match(RegExp(`[^]{1,${size}}`, "gu")) ?? []),
        ))
          parser.write(part);

        const whole = parseXml(xml);
        expect([parser.end(), ...cut.map(({ element }) => element)].map((each) => each.toXml())).toEqual(
          [whole, ...inOrder(whole)].map((each) => each.toXml("i")),
        );
      },
    ),
    { ...SEEDED, numRuns: 25 },
  );
});

describe("decoding", async () => {
  let reply: [Buffer, string];
  const server = await serve((_url, response) => response.setHeader("content-type", reply[1]).end(reply[0]));
  afterAll(server.close);
  const read = async (bytes: Buffer, type = "text/xml") => {
    reply = [bytes, type];
    return readXml(await createHttpClient().get(server.url)).text();
  };
  const declaring = (encoding: string, text = "é") =>
    `<?xml version="1.0" encoding="${encoding}"?><t>${text}</t>`;

  test("follows the byte order mark, then the declaration, then the header", async () => {
    expect(await read(Buffer.from(`\ufeff${declaring("UTF-16")}`, "utf16le"))).toBe("é");
    expect(
      await read(Buffer.from(declaring("ISO-8859-15", "\xa4"), "latin1"), "text/xml; charset=utf-8"),
    ).toBe("€");
    expect(await read(Buffer.from("<t>é</t>", "latin1"), "text/xml; charset=ISO-8859-1")).toBe("é");
    expect(await read(Buffer.from(declaring("utf-16")))).toBe("é");
  });

  test("never guesses", async () => {
    expect(await read(Buffer.from("<t>é</t>", "latin1"))).toBe(BAD_BYTES);
  });
});
