import fc from "fast-check";
import { expect, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { readSource } from "@/test/support/read-source";
import { serveDocuments } from "@/test/support/serve-in-test";
import { CursorExpired } from "../harvester";
import stac from "../stac";

/** A list that pages by offset. `beforePage` may change it, as a live source would. */
async function offsetSource() {
  const state = { ids: [..."abcdefg"], givesTotal: true, beforePage: (_offset: number) => {} };
  const { url } = await serveDocuments({
    "/collections": ({ searchParams }: URL) => {
      const offset = Number(searchParams.get("offset"));
      state.beforePage(offset);
      return {
        collections: state.ids.slice(offset, offset + 2).map((id) => ({ id })),
        numberMatched: state.givesTotal ? state.ids.length : undefined,
        links: offset + 2 < state.ids.length ? [{ rel: "next", href: `?offset=${offset + 2}` }] : [],
      };
    },
  });
  return { state, url: `${url}/collections` };
}

test("a listing that claims to be complete holds every record, whatever was deleted between pages", async () => {
  const { state, url } = await offsetSource();
  const removal = fc.option(fc.record({ atOffset: fc.constantFrom(2, 4, 6), index: fc.nat(6) }));
  const property = fc.asyncProperty(fc.boolean(), removal, async (givesTotal, removed) => {
    Object.assign(state, { ids: [..."abcdefg"], givesTotal });
    state.beforePage = (offset) => {
      if (offset === removed?.atOffset && state.ids.length === 7) state.ids.splice(removed.index, 1);
    };
    const { datasets, end } = await readSource(stac, url);
    if (!removed) expect(end?.coverage).toBe("complete");
    if (end?.coverage !== "complete") expect(end?.coverage).toBe("unproven");
    else expect(datasets.map(({ remoteId }) => remoteId)).toEqual(expect.arrayContaining(state.ids));
  });
  await fc.assert(property, { seed: 4, numRuns: 60 });
});

test("a resumed listing goes on from its cursor, but proves nothing", async () => {
  const { url } = await offsetSource();
  const resume = (cursor: string) =>
    stac.gather({ url, cursor, options: stac.options.parse({}), http: createHttpClient() });

  const pages = resume(`${url}?offset=6`);
  expect((await pages.next()).value).toMatchObject({ entries: [{ remoteId: "g" }] });
  expect((await pages.next()).value).toMatchObject({ coverage: "unproven" });
  await expect(resume(`${url}/forgotten`).next()).rejects.toBeInstanceOf(CursorExpired);
});

test("an empty page in the middle is passed, and a link back to an earlier page is an error", async () => {
  const page = (ids: string, href: string) => ({
    collections: [...ids].map((id) => ({ id })),
    links: [{ rel: "next", href }],
  });
  const { url } = await serveDocuments({ "/1": page("a", "2"), "/2": page("", "3"), "/3": page("b", "2") });
  const { datasets, error } = await readSource(stac, `${url}/1`);
  expect(datasets).toHaveLength(2);
  expect(error).toMatchObject({ code: "repeated-page" });
});
