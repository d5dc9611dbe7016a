import { expect, it } from "vitest";
import { advance } from "@/lib/follower/follow";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { overrideFields } from "@/lib/review/override-fields";
import { useDatabase } from "@/test/support/database";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import { KeptTexts } from "./kept-texts";

useDatabase();

it("keeps a property while its current texts fit the limit, and gives up only that one", async () => {
  const [snow] = await seedDatasets(await createRepository(), [
    { title: "Snow", description: "DEPTH ÜBER Tag", translations: { de: { title: "Schnee" } } },
  ]);
  const kept = new KeptTexts(20);
  const describe = async (description: string) => {
    await overrideFields(COMMAND_LINE, { id: snow.id, overrides: { description } });
    await advance(kept);
  };
  const found = (property: "Title" | "Abstract", pattern: string) =>
    kept.columns.get(property)?.keysLike(pattern);

  await advance(kept);
  expect(found("Abstract", "%Depth über%")).toEqual([snow.key]);
  expect([found("Title", "schnee"), found("Title", "snow%schnee")]).toEqual([[snow.key], []]);

  await describe("Height by night");
  expect([found("Abstract", "%depth%"), found("Abstract", "%night")]).toEqual([[], [snow.key]]);

  await describe("Height by night and by day");
  expect([found("Abstract", "%"), found("Title", "%")]).toEqual([undefined, [snow.key]]);
});
