import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { allHarvesters, findHarvester } from "./registry";

const sections = readFileSync("docs/protocols.md", "utf8").split(/^## /m);

test.each(await allHarvesters())("$info.id has its options labelled and documented", async (harvester) => {
  expect(await findHarvester(harvester.info.id)).toBe(harvester);
  const section = sections.find((text) => text.split("\n", 1)[0]!.includes(`\`${harvester.info.id}\``));
  const { properties = {} } = z.toJSONSchema(harvester.options, { io: "input" });
  expect(section).toBeDefined();
  for (const [name, option] of Object.entries(properties)) {
    expect(section).toContain(`\`${name}\``);
    expect(option).toMatchObject({ title: expect.any(String), default: expect.anything() });
  }
});

test("an unknown protocol is refused with the choices", async () => {
  await expect(findHarvester("constructor")).rejects.toThrow(/"constructor". Choose one of ckan, dcat/);
});
