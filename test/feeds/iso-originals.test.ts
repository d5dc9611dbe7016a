import { describe, expect, test } from "vitest";
import { db } from "@/lib/db";
import { datasetUri } from "@/lib/feeds/identity";
import { isoRecords } from "@/lib/feeds/iso/records";
import { isoToDataset } from "@/lib/harvesters/iso/iso-to-dataset";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import type { Overrides } from "@/lib/model/dataset/review";
import { overrideFields } from "@/lib/review/override-fields";
import { takeDown } from "@/lib/review/take-down";
import { parseXml } from "@/lib/xml/parse";
import { ISO_NAMESPACES } from "../sources/iso-record";
import { ISO_19115_3_RECORD } from "../sources/iso19115-3-record";
import { useDatabase } from "../support/database";
import { CORRECTIONS, harvestedFolder, sourceRecord, UNMAPPED } from "./iso-sources";

useDatabase();

const read = (xml: string) => normaliseDataset(isoToDataset(parseXml(xml)));

async function overridden(overrides: Overrides, wells = sourceRecord()) {
  const { idOf, recordOf } = await harvestedFolder({ wells });
  await overrideFields(COMMAND_LINE, { id: await idOf("wells"), overrides });
  return recordOf("wells");
}

test("an original goes out whole, under our id and date, and reads as the same dataset", async () => {
  const { datasetOf, recordOf } = await harvestedFolder({ wells: sourceRecord() });
  const [{ id, document, changedAt }, xml] = [await datasetOf("wells"), await recordOf("wells")];
  const record = parseXml(xml);
  expect(xml).toContain(UNMAPPED);
  expect(record.texts("fileIdentifier|dateStamp/*")).toEqual([id, changedAt.toISOString()]);
  expect(record.text("metadataMaintenance/*/maintenanceNote/*")).toBe(
    "The source's record is dated 2020-02-02.",
  );
  expect(read(xml)).toEqual({ ...document, identifiers: [id, "wells", datasetUri(id)] });
});

test("a parent and a served dataset are named by their ids here, while they are public", async () => {
  const links =
    '<srv:operatesOn xlink:href="https://example.org/csw?request=GetRecordById&amp;id=wells#data" xlink:title="Wells"/>' +
    '<srv:operatesOn uuidref="water"></srv:operatesOn><srv:operatesOn uuidref="elsewhere"/>';
  const maps = sourceRecord({ id: "maps", title: "Maps" })
    .replaceAll("gmd:MD_DataIdentification", "srv:SV_ServiceIdentification")
    .replace("</srv:SV", `${links}</srv:SV`);
  const { idOf, recordOf } = await harvestedFolder({
    wells: sourceRecord({ parent: "water" }),
    water: sourceRecord({ id: "water", title: "Water" }),
    maps,
  });
  const targets = async (name: string, set?: "summary") =>
    read(await recordOf(name, set)).relations?.map(({ target }) => target);
  const [wells, water] = [await idOf("wells"), await idOf("water")];
  for (const set of [undefined, "summary"] as const) {
    expect(await targets("wells", set)).toEqual([water]);
    expect(await targets("maps", set)).toEqual([wells, water, "elsewhere"]);
  }
  expect(await recordOf("maps")).toContain(UNMAPPED);

  await takeDown(COMMAND_LINE, { id: water, reason: "Asked to", erase: false });
  expect(await targets("wells")).toEqual(["water"]);
  expect(await targets("maps")).toEqual([wells, "water", "elsewhere"]);
});

describe("what is kept from the public", () => {
  test.each(Object.entries(CORRECTIONS))(
    "an override of %s is written into the original",
    async (field, value) => {
      const xml = await overridden({ [field]: value });
      expect(xml).toContain(UNMAPPED);
      expect(read(xml)).toMatchObject({ [field]: value });
    },
  );

  test("nothing is left of the replaced values", async () => {
    const wells = sourceRecord().replace("<gmd:abstract>", "<!-- Wells of the valley --><gmd:abstract>");
    const xml = await overridden(
      { ...CORRECTIONS, publisher: { name: "Water Board" }, identifiers: ["W-1"] },
      wells,
    );
    expect(xml).toContain(UNMAPPED);
    expect(xml).not.toMatch(/of the valley|40 wells|keeper@|groundwater|study alone|2019-05|2020-02|>wells</);
  });

  test.each([
    ["as it is", { contacts: null }, "Write to keeper@example.org.", /keeper/],
    ["in other letters", { title: "Boreholes" }, "See WELLS  OF\nTHE &#86;ALLEY", /valley/i],
    ["as CDATA", { title: "Boreholes" }, "<![CDATA[Wells of the valley]]>", /valley/i],
    ["in part", { description: null }, "The key is under the mat.", /the mat/],
  ])("a record that repeats a replaced value %s is generated", async (_, overrides, supplement, gone) => {
    const abstract = "Depths of 40 wells. The key is under the mat.";
    const xml = await overridden(
      { ...overrides, publisher: { name: "Water Board" } },
      sourceRecord({ abstract, supplement }),
    );
    expect(xml).not.toMatch(gone);
    expect(xml).not.toContain(UNMAPPED);
  });

  test("a correction moves the date stamp", async () => {
    const { idOf, recordOf } = await harvestedFolder({ wells: sourceRecord() });
    const stamp = async () => Date.parse(parseXml(await recordOf("wells")).text("dateStamp/*") ?? "");
    const before = await stamp();
    await overrideFields(COMMAND_LINE, { id: await idOf("wells"), overrides: { version: "2" } });
    expect(await stamp()).toBeGreaterThan(before);
  });

  test("a locked field's later value stays out, also where it is repeated or its lock is lifted", async () => {
    const files = { wells: sourceRecord() };
    const { repository, harvest, recordOf } = await harvestedFolder(files, {
      lockedFields: '["title","version"]',
    });
    const after = async (changes: object) => {
      files.wells = sourceRecord({ title: "Never approved", ...changes });
      await harvest();
      return recordOf("wells");
    };
    const repeated = await after({ abstract: "Depths.", supplement: "Now called Never approved" });
    const corrected = await after({ abstract: "Depths of 41 wells." });
    await db.repository.update({ where: { id: repository.id }, data: { lockedFields: "[]" } });
    const lifted = await recordOf("wells");

    expect(read(corrected)).toMatchObject({
      title: "Wells of the valley",
      description: "Depths of 41 wells.",
    });
    expect([repeated, corrected, lifted].map((xml) => xml.includes(UNMAPPED))).toEqual([false, true, false]);
    expect(repeated + corrected + lifted).not.toContain("Never approved");
  });

  test("what changes beside a locked field stays in where changes are reviewed", async () => {
    const files = { wells: sourceRecord() };
    const { repository, harvest, recordOf } = await harvestedFolder(files, { lockedFields: '["title"]' });
    await db.repository.update({ where: { id: repository.id }, data: { review: "all" } });
    // Only a date of the document changes, so this revision is published at once.
    files.wells = sourceRecord({ title: "Other", supplement: "Not yet seen" }).replace(
      "2020-02-02",
      "2021-02-02",
    );
    await harvest();
    const xml = await recordOf("wells");
    expect(read(xml).modified).toBe("2021-02-02");
    expect(xml).not.toContain("Not yet seen");
  });

  test("a pending revision's original stays in, and so does that of a dataset taken down meanwhile", async () => {
    const files = { wells: sourceRecord() };
    const { repository, harvest, datasetOf, recordOf } = await harvestedFolder(files);
    await db.repository.update({ where: { id: repository.id }, data: { review: "all" } });
    files.wells = sourceRecord({ supplement: "Not yet seen" });
    await harvest();
    expect(await db.revision.count({ where: { verdict: "pending" } })).toBe(1);
    expect(await recordOf("wells")).toContain(UNMAPPED);
    expect(await recordOf("wells")).not.toContain("Not yet seen");

    const dataset = await datasetOf("wells");
    await takeDown(COMMAND_LINE, { id: dataset.id, reason: "Asked to", erase: false });
    expect((await isoRecords([dataset], "full"))[0]).not.toContain(UNMAPPED);
  });
});

describe("records as sources write them", () => {
  const plain = sourceRecord();
  const PROFILE = 'xmlns:che="http://www.geocat.ch/2008/che" gco:isoType="gmd:';

  test.each(
    Object.entries({
      "with no prefix": plain.replace("xmlns:gmd", "xmlns").replaceAll("gmd:", ""),
      "with other prefixes": plain.replaceAll("gmd:", "ns2:").replace("xmlns:gmd", "xmlns:ns2"),
      "with prefixes left undeclared": plain.replace(
        ISO_NAMESPACES,
        'xmlns:gmd="http://www.isotc211.org/2005/gmd"',
      ),
      "with tags in a comment": plain.replace("<gmd:fileId", "<!-- <gmd:fileIdentifier> --><gmd:fileId"),
      "with a > in an attribute": plain.replace("<gmd:citation>", '<gmd:citation xlink:title="a/> b">'),
      "in ISO 19115-2": plain
        .replaceAll("gmd:MD_Metadata", "gmi:MI_Metadata")
        .replace(" ", ' xmlns:gmi="http://www.isotc211.org/2005/gmi" '),
      "in a national profile": plain
        .replace(/<gmd:(MD_Metadata|MD_DataIdentification)/g, `<che:CHE_$1 ${PROFILE}$1"`)
        .replace(/<\/gmd:(MD_Metadata|MD_DataIdentification)/g, "</che:CHE_$1"),
      "in a series' aggregate": `<gmd:DS_Series ${ISO_NAMESPACES}><gmd:composedOf><gmd:DS_DataSet><gmd:has>${sourceRecord({ id: "sheet", title: "Sheet" })}</gmd:has></gmd:DS_DataSet></gmd:composedOf><gmd:seriesMetadata>${plain}</gmd:seriesMetadata></gmd:DS_Series>`,
    }),
  )("one %s goes out as one gmd record", async (_, wells) => {
    const { datasetOf, recordOf } = await harvestedFolder({ wells });
    const [{ id, document }, xml] = [await datasetOf("wells"), await recordOf("wells")];
    expect(xml.match(/<[\w:]*MD_Metadata/g)).toEqual(["<gmd:MD_Metadata"]);
    expect(xml).toMatch(/^<[^>]* xmlns:gco="/);
    expect(xml).toContain(UNMAPPED);
    expect(xml).not.toContain("CHE_");
    expect(read(xml)).toEqual({ ...document, identifiers: [id, "wells", datasetUri(id)] });
  });

  test.each(
    Object.entries({
      "an unknown prefix": "<gmd:abstract id='a>b' own:note='1'>",
      "an attribute twice": '<gmd:abstract id="1" uuid="a>b" id="2">',
      "a < in an attribute": '<gmd:abstract id="1<2">',
      "ISO's prefix for something else": '<gmd:abstract xmlns:gco="https://example.org/">',
    }),
  )("one with %s would cost a client its page, and is generated", async (_, tag) => {
    const { recordOf } = await harvestedFolder({ wells: plain.replace("<gmd:abstract>", tag) });
    const xml = await recordOf("wells");
    expect(xml).not.toContain(UNMAPPED);
    expect(read(xml).description).toBe("Depths of 40 wells.");
  });

  test("one in ISO 19115-3 is rewritten, with what the document has no field for", async () => {
    const { datasetOf, recordOf } = await harvestedFolder({ forests: ISO_19115_3_RECORD });
    const [{ id, document }, xml] = [await datasetOf("forests"), await recordOf("forests")];
    expect(xml).not.toContain("19115/-3/mdb");
    expect(parseXml(xml).texts("locale/*/characterEncoding/*")).toEqual(["utf8", "utf8"]);
    for (const kept of ["Exampleton", "Keeper of maps", "Hedges under two metres"])
      expect(xml).toContain(kept);
    expect(read(xml)).toEqual({ ...document, identifiers: [id, "forests", datasetUri(id)] });
  });
});
