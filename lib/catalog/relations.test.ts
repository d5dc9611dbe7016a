import { expect, test } from "vitest";
import { COMMAND_LINE, VISITOR } from "@/lib/model/account/actor";
import { SearchQuery } from "@/lib/model/search/search";
import { takeDown } from "@/lib/review/take-down";
import { useDatabase } from "@/test/support/database";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import { searchDatasets } from "./browse/search-datasets";
import { readPublicDatasets } from "./public-datasets";
import { relatedTo, resolveRelations } from "./relations";

useDatabase();

const search = (query: object) => searchDatasets(VISITOR, SearchQuery.parse(query));
const pointing = (type: string, ...targets: string[]) => targets.map((target) => ({ type, target }));

/** What each of a dataset's relations leads to. */
async function targetsOf({ id }: { id: string }) {
  const [dataset] = await readPublicDatasets({ ids: [id] });
  const resolve = await resolveRelations([dataset]);
  return dataset.document.relations?.map(({ target }) => resolve(dataset, target));
}

test("a target is a remote id or an identifier at the same source, or a global name anywhere", async () => {
  const [elsewhere] = await seedDatasets(await createRepository(), [
    { title: "Far", remoteId: "far", identifiers: ["doi:10.5555/FAR", "local", "https://example.org/both"] },
  ]);
  const [from, near] = await seedDatasets(await createRepository(), [
    {
      title: "From",
      relations: pointing(
        "references",
        ...["near", "local", "https://example.org/both", "https://doi.org/10.5555/far", "far", "From"],
      ),
    },
    { title: "Near", remoteId: "near", identifiers: ["local", "http://example.org/both/"] },
  ]);
  expect(await targetsOf(from)).toEqual([near.id, near.id, near.id, elsewhere.id, undefined, undefined]);
});

test("a name that several bear means the one whose remote id it is, else the series, else none", async () => {
  const [from, named, , series] = await seedDatasets(await createRepository(), [
    { title: "From", identifiers: ["b"], relations: pointing("isPartOf", "a", "b", "c") },
    { title: "Named", remoteId: "a", identifiers: ["c"] },
    { title: "Other", identifiers: ["a", "b", "c"] },
    { title: "Series", kind: "series", identifiers: ["a", "b"] },
  ]);
  expect(await targetsOf(from)).toEqual([named.id, series.id, undefined]);
});

test("relations follow what is public, from both ends", async () => {
  const repository = await createRepository();
  const [first, second, service] = await seedDatasets(repository, [
    { title: "2023", modified: "2023", relations: pointing("inSeries", "census") },
    {
      title: "2024",
      modified: "2024",
      relations: [...pointing("isPartOf", "census"), ...pointing("inSeries", "c")],
    },
    { title: "Maps", kind: "service", relations: pointing("servesDataset", "census") },
  ]);
  await seedDatasets({ ...repository, review: "all" }, [
    { title: "Waits", relations: pointing("inSeries", "census") },
  ]);
  expect(await targetsOf(first)).toEqual([undefined]);

  const [series] = await seedDatasets(repository, [
    { title: "Census", remoteId: "census", identifiers: ["c"], kind: "series" },
  ]);
  expect(await targetsOf(first)).toEqual([series.id]);
  const groups = await relatedTo(series, { limit: 1 });
  expect(groups).toMatchObject([
    { type: "inSeries", total: 2, items: [{ id: second.id }] },
    { type: "servesDataset", total: 1, items: [{ id: service.id }] },
  ]);
  expect(await search(groups[0].filters)).toMatchObject({
    items: [{ title: "2024" }, { title: "2023" }],
    relatedTo: "Census",
  });
  expect((await search({ relatedTo: series.id })).total).toBe(3);
  expect((await search({ relation: "servesDataset" })).items).toMatchObject([
    { title: "Maps", kind: "service" },
  ]);

  await seedDatasets(repository, [{ title: "2024" }]);
  await takeDown(COMMAND_LINE, { id: service.id, reason: "Asked", erase: false, copies: [] });
  expect(await relatedTo(series, { limit: 5 })).toMatchObject([{ total: 1, items: [{ id: first.id }] }]);

  await takeDown(COMMAND_LINE, { id: series.id, reason: "Asked", erase: false, copies: [] });
  expect(await targetsOf(first)).toEqual([undefined]);
  expect(await search({ relatedTo: series.id })).toMatchObject({ total: 0, relatedTo: undefined });
});

test("a service or a series is no copy of a dataset whose name it carries", async () => {
  for (const kind of ["dataset", "service", "series", "series"] as const) {
    await seedDatasets(await createRepository(), [
      { title: "Glaciers", kind, identifiers: ["doi:10.5555/ice"] },
    ]);
  }
  const { items } = await search({ q: "glaciers" });
  expect(items.map(({ kind, origins }) => [kind, origins.length]).sort()).toEqual([
    ["dataset", 1],
    ["series", 2],
    ["service", 1],
  ]);
});
