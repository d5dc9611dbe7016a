import fc from "fast-check";
import { expect, test } from "vitest";
import { isoRecords } from "@/lib/feeds/iso/records";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { overrideFields } from "@/lib/review/override-fields";
import { FULL_DATASET } from "../feeds/full-dataset";
import { careless, expressible, madeUp } from "../feeds/iso-datasets";
import { CORRECTIONS, harvestedFolder, sourceRecord, UNMAPPED } from "../feeds/iso-sources";
import { ISO_19115_3_RECORD } from "../sources/iso19115-3-record";
import { useDatabase } from "../support/database";
import { schemaFaults } from "./iso-schema";

useDatabase();

test("the validator finds a fault where there is one", () => {
  const [valid, invalid] = schemaFaults([sourceRecord(), sourceRecord().replace("2020-02-02", "soon")]);
  expect([valid, invalid]).toEqual([[], [expect.stringContaining("'soon' is not a valid value")]]);
});

test.each(["brief", "summary", "full"] as const)("generated %s records are valid", async (set) => {
  const sampled = [expressible, careless].flatMap((drafts) =>
    fc.sample(drafts, { seed: 2027, numRuns: 500 }),
  );
  const drafts = [{ title: "Bare" }, { title: "Bare", kind: "service" as const }, FULL_DATASET, ...sampled];
  expect(schemaFaults(await isoRecords(drafts.map(madeUp), set)).flat()).toEqual([]);
});

test("a valid original stays valid, with any correction written into it", async () => {
  const { idOf, recordOf } = await harvestedFolder({ wells: sourceRecord() });
  const records = [await recordOf("wells")];
  for (const overrides of [
    CORRECTIONS,
    ...Object.entries(CORRECTIONS).map(([field, value]) => ({ [field]: value })),
  ]) {
    await overrideFields(COMMAND_LINE, { id: await idOf("wells"), overrides });
    records.push(await recordOf("wells"));
  }
  expect(records.filter((record) => !record.includes(UNMAPPED))).toEqual([]);
  expect(schemaFaults(records).flat()).toEqual([]);
});

test("a record of ISO 19115-3 is rewritten to a valid one", async () => {
  const { recordOf } = await harvestedFolder({ forests: ISO_19115_3_RECORD });
  const record = await recordOf("forests");
  expect(record).toContain("Keeper of maps");
  expect(schemaFaults([record])).toEqual([[]]);
});
