import { beforeAll, expect, test } from "vitest";
import { configure } from "@/lib/config";
import { useDatabase } from "../support/database";
import { harvesting, PROTOCOLS } from "./protocols";

useDatabase();
beforeAll(() => configure({ HARVEST_RETRIES: "0" }));

/** These have no way to ask for less. */
const ONE_DOCUMENT = ["dcat", "sdmx", "ows", "arcgis", "waf", "pxweb 1", "thredds"];

test.each(PROTOCOLS.filter(({ name }) => !ONE_DOCUMENT.includes(name)))(
  "$name asks for less when a gateway gives up on a page",
  async (protocol) => {
    const { source, full, publicTitles, sourceTitles } = await harvesting(protocol, {
      count: 45,
      pageSize: 1000,
    });
    source.mostPerReply = 7;
    expect(await full()).toMatchObject({
      status: "succeeded",
      coverage: "complete",
      counts: { added: 45, skipped: 0 },
    });
    expect(await publicTitles()).toEqual(sourceTitles());
  },
);

test.each(PROTOCOLS)(
  "$name gives up soon, and withdraws nothing, when no page is light enough",
  async (protocol) => {
    const { source, full } = await harvesting(protocol, { count: 45, pageSize: 1000 });
    await full();
    source.failFrom("", 504);
    source.requests.length = 0;
    expect(await full()).toMatchObject({
      error: expect.stringContaining("504"),
      remedy: "retry",
      counts: { withdrawn: 0, held: 0 },
    });
    expect(source.requests.length).toBeLessThan(30);
  },
);
