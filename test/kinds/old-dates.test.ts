import { beforeAll, describe, expect, test } from "vitest";
import { configure } from "@/lib/config";
import { db } from "@/lib/db";
import { findHarvester } from "@/lib/harvesters/registry";
import { mockRecord } from "../sources/source";
import { useDatabase } from "../support/database";
import { harvesting, PROTOCOLS, rewriting } from "./protocols";

useDatabase();
beforeAll(() => configure({ HARVEST_RETRIES: "0" }));

const LATE = { id: "late", title: "Made public today", modified: "2020-01-01T00:00:00Z" };

async function aDayLater(repositoryId: string) {
  const { facts } = await db.ledger.findUniqueOrThrow({ where: { repositoryId } });
  const namedAt = Date.now() - 86_400_000;
  await db.ledger.update({
    where: { repositoryId },
    data: { facts: JSON.stringify({ ...JSON.parse(facts), namedAt }) },
  });
}

describe.each(PROTOCOLS)("a regular run of $name", (protocol) => {
  test("finds what appeared with an old date, what was made private, and what came back", async () => {
    const { source, harvest, publicTitles, sourceTitles } = await harvesting(protocol, { count: 25 });
    await harvest();
    for (const [change, counts] of [
      [() => source.put(LATE), { added: 1 }],
      [() => source.remove(mockRecord(4).id), { withdrawn: 1 }],
      [() => source.put({ ...mockRecord(4), title: "Edited while it was private" }), { added: 1 }],
      [() => (source.put({ id: "new" }), source.remove(LATE.id)), { added: 1, withdrawn: 1 }],
    ] as const) {
      change();
      const job = await harvest();
      expect(job).toMatchObject({
        status: "succeeded",
        counts: { added: 0, updated: 0, withdrawn: 0, ...counts },
      });
      expect(job.processed).toBe(job.total ?? job.processed);
      expect(await publicTitles()).toEqual(sourceTitles());
    }
  });
});

const CHEAP = (
  await Promise.all(
    PROTOCOLS.map(async (each) => ((await findHarvester(each.id)).listIdentifiers ? [each] : [])),
  )
).flat();

describe.each(CHEAP)("$name, which lists identifiers,", (protocol) => {
  /** Every fifth record is no dataset. */
  const skipping = rewriting((text) =>
    text.replace(
      /(Bus stops[^]*?)(?:"type":"dataset"|resourceTypeGeneral(?:=|":)"Dataset")|codeListValue="dataset"(?=(?:(?!MD_Metadata)[^])*Bus stops)/g,
      (match, before = "") => before + match.slice(before.length).replace(/dataset/i, "application"),
    ),
  );

  test("finds within a day two changes that leave the total alone, and reads only the newcomer", async () => {
    const { source, harvest, repositoryId } = await harvesting(
      protocol,
      { count: 28, pageSize: 100 },
      skipping,
    );
    expect((await harvest()).counts).toMatchObject({ added: 24, skipped: 4 });
    source.put(LATE);
    source.remove(mockRecord(4).id);
    expect(await harvest()).toMatchObject({ coverage: "changes", counts: { added: 0, withdrawn: 0 } });

    await aDayLater(repositoryId);
    source.mostPerReply = 1;
    source.requests.length = 0;
    expect(await harvest()).toMatchObject({
      coverage: "complete",
      counts: { added: 1, withdrawn: 1, unchanged: 23, skipped: 4 },
    });
    expect(source.requests.length).toBeLessThanOrEqual(5);
    expect((await harvest()).coverage).toBe("changes");
  });

  test("names no more than the changes while they explain the total", async () => {
    const { source, harvest } = await harvesting(protocol, { count: 28, pageSize: 100 }, skipping);
    await harvest();
    for (const record of [
      { id: "new" },
      { id: "new-skipped", title: "Bus stops" },
      { id: mockRecord(1).id },
    ]) {
      source.put(record);
      source.requests.length = 0;
      expect((await harvest()).coverage).toBe("changes");
      expect(source.requests).toHaveLength(2);
    }
  });

  test("lists everything when there are too many newcomers to ask for", async () => {
    const { source, harvest } = await harvesting(protocol, { count: 5, pageSize: 500 });
    await harvest();
    for (let index = 5; index < 520; index++) source.put(mockRecord(index));
    source.requests.length = 0;
    expect(await harvest()).toMatchObject({ status: "succeeded", counts: { added: 515, unchanged: 5 } });
    expect(source.requests.length).toBeLessThan(30);
  });
});
