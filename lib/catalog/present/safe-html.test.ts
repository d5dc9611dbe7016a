import fc from "fast-check";
import { Parser } from "htmlparser2";
import { expect, test } from "vitest";
import { safeHtml } from "./safe-html";

const REL = 'rel="nofollow noreferrer ugc"';

test.each([
  ["# Title\n\n**bold**", "<h3>Title</h3>\n<p><strong>bold</strong></p>"],
  ['<p style="color:red" onclick="x()">Hi<script>x()</script></p>', "<p>Hi</p>"],
  ["Files are named <year>.csv, pH < 7", "<p>Files are named &lt;year&gt;.csv, pH &lt; 7</p>"],
  ["First\n\n      indented", "<p>First</p>\n<p>indented</p>"],
  ["[terms](/terms)", `<p><a href="https://source.example/terms" ${REL}>terms</a></p>`],
  ["![Map](https://x.example/m.png)", `<p><a href="https://x.example/m.png" ${REL}>Map</a></p>`],
  ['<a href="javascript:x()">click</a>', "<p><span>click</span></p>"],
])("%j", (text, html) => {
  expect(safeHtml(text, "https://source.example/dataset/1").trim()).toBe(html);
});

test("no mixture of markup yields a script, a handler, a loaded resource or a link that is not a location", () => {
  const pieces = [
    ..."<script> </script> <svg> <math> <style> <iframe> <textarea> <noscript> <!-- --> <![CDATA[ </p> </a> <table> <td>".split(
      " ",
    ),
    ...[
      "<a href=",
      "<img src=",
      "<img alt='<b onclick=x>' ",
      " onerror=x ",
      "[x](",
      "![x](",
      ")",
      ">",
      "<",
      '"',
      "'",
      "`",
      "\n\n",
    ],
    ...[
      "javascript:x",
      "JaVa\tScript:x",
      "&#106;avascript:x",
      "data:text/html,x",
      "//host/x",
      "https://host/x",
    ],
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), (chosen) => {
      new Parser({
        onopentag(name, attributes) {
          expect(name).toMatch(/^(p|a|br|span|blockquote|code|pre|table|td|b)$/);
          expect(["", "href,rel"]).toContain(Object.keys(attributes).join());
          if (name === "a") expect(attributes.href).toMatch(/^https?:\/\//);
        },
      }).end(safeHtml(chosen.join("")));
    }),
    { seed: 6, numRuns: 1500 },
  );
});
