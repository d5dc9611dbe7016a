import { readFileSync } from "node:fs";
import { join } from "node:path";
import pxweb from "@/lib/harvesters/pxweb";
import type { Handler } from "@/test/support/serve";
import { harvestServed } from "../harvest-served";
import type { Sample, SampleReader } from "./sample";

/** The recorded config, and the sample's tables as the whole list. The config itself has none. */
function version2({ bytes, directory }: Sample): Handler {
  const { tables = [] } = JSON.parse(bytes.toString()) as { tables?: unknown[] };
  return ({ pathname }) =>
    pathname.endsWith("/config")
      ? readFileSync(join(directory, "config.json"))
      : { tables, page: { totalElements: tables.length } };
}

/** A database whose one table is listed with no title, so that the sample's own is read. */
function version1({ bytes }: Sample): Handler {
  return ({ pathname, search }) => {
    if (search === "?config") return { maxValues: 5000, maxCalls: 1000, timeWindow: 1 };
    return pathname.endsWith(".px") ? bytes : [{ id: "sample.px", type: "t" }];
  };
}

export default {
  protocol: "pxweb",
  async read(sample) {
    const { items, error } = await (sample.expected.kind.startsWith("v1")
      ? harvestServed(pxweb, version1(sample), { path: "/api/v1/de/database" })
      : harvestServed(pxweb, version2(sample), { path: "/api/v2" }));
    if (error) throw error;
    return { items };
  },
} satisfies SampleReader;
