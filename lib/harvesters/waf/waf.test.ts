import { expect, onTestFinished, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { isoRecord } from "@/test/sources/iso-record";
import { misbehave } from "@/test/sources/misbehave";
import { mockRecord, notFound } from "@/test/sources/source";
import mock, { indexPage } from "@/test/sources/waf";
import { readSource } from "@/test/support/read-source";
import { serve } from "@/test/support/serve";
import waf from ".";

const FGDC =
  "<metadata><idinfo><citation><citeinfo><title>Wells</title></citeinfo></citation></idinfo></metadata>";

async function folder() {
  const pages: Record<string, string> = {
    "/w/": indexPage([
      ["a.xml"],
      ["copy.xml"],
      ["sub/"],
      ["?C=M;O=A"],
      ["/elsewhere/"],
      ["feed.xml"],
      ["notes.txt"],
    ]),
    "/w/a.xml": isoRecord(mockRecord(1)),
    "/w/copy.xml": isoRecord(mockRecord(1)),
    "/w/feed.xml": "<rss/>",
    "/w/sub/":
      '<pre><A HREF="/w/">[To Parent Directory]</A> <A HREF="/w/sub/old%20wells.XML">old wells</A></pre>',
    "/w/sub/old%20wells.XML": FGDC,
  };
  const server = await serve(({ pathname }, response) => pages[pathname] ?? notFound(response));
  onTestFinished(server.close);
  return { pages, url: `${server.url}/w/` };
}

test("walks subfolders, and knows a record by its identifier or else its URL", async () => {
  const { url } = await folder();
  const { datasets, skipped, end } = await readSource(waf, url);
  expect(datasets.map(({ remoteId }) => remoteId)).toEqual(["record-000001", `${url}sub/old%20wells.XML`]);
  expect([skipped.length, end?.coverage]).toEqual([2, "complete"]);
  expect(await waf.detect!({ url: new URL(url), http: createHttpClient() })).toMatchObject([{ url }]);
});

test("a maintenance page is not an empty folder", async () => {
  const { url, pages } = await folder();
  pages["/w/sub/"] = "<html>Back soon</html>";
  expect(await readSource(waf, url)).toMatchObject({
    datasets: { length: 1 },
    gaps: [expect.stringContaining("sub/")],
  });
  pages["/w/"] = "<html>Back soon</html>";
  expect((await readSource(waf, url)).error).toMatchObject({ code: "not-a-folder" });
});

test.each(["<html>Oops</html>", "<metadata><idinfo>", "<Status>busy</Status>"])(
  "a file that turns into %s fails under its old identifier",
  async (body) => {
    const { url, pages } = await folder();
    const { end } = await readSource(waf, url);
    pages["/w/sub/old%20wells.XML"] = body;
    const { failed } = await readSource(waf, url, { memory: end?.memory });
    expect(failed).toMatchObject([{ remoteId: `${url}sub/old%20wells.XML` }]);
  },
);

test("a regular run fetches only around the lines of the index that changed, however old their dates", async () => {
  const source = await misbehave(mock, { count: 20 });
  const { memory } = (await readSource(waf, source.url)).end!;
  source.put({ id: "record-000100", modified: "2001-01-01T00:00:00Z" });
  source.requests.length = 0;

  const { datasets, items } = await readSource(waf, source.url, { memory, since: new Date() });
  expect(datasets.map(({ remoteId }) => remoteId)).toContain("record-000100");
  expect(items).toHaveLength(21);
  expect(source.requests.length).toBeLessThanOrEqual(3);
  expect((await readSource(waf, source.url, { memory })).datasets).toHaveLength(21);
});

test("a refusal of every request stops the run", async () => {
  const source = await misbehave(mock, { count: 90 }, (_query, _usual, response, url) =>
    url.pathname.endsWith(".xml") || source.requests.length > 1 ? response.writeHead(403).end() : undefined,
  );
  expect((await readSource(waf, source.url)).error).toMatchObject({ status: 403 });
  expect(source.requests.length).toBeLessThan(45);
});

test("Caddy's index of an empty folder is one, and its index of 10,000 entries may be cut off", async () => {
  const { url, pages } = await folder();
  pages["/w/sub/"] = '<a href="?sort=namedirfirst&order=asc">Name</a>';
  expect((await readSource(waf, url)).gaps).toEqual([]);
  pages["/w/sub/"] = indexPage(Array.from({ length: 10_000 }, (_, index) => [`${index}.tif`]));
  expect((await readSource(waf, url)).gaps).toEqual([expect.stringContaining("exactly 10,000")]);
});
