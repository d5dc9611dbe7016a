import dataverse from "@/lib/harvesters/dataverse";
import { harvestServed } from "../harvest-served";
import type { SampleReader } from "./sample";

export default {
  protocol: "dataverse",
  async read({ bytes }) {
    const { data } = JSON.parse(bytes.toString()) as { data: { latestVersion?: unknown } };
    const { items, error } = await harvestServed(dataverse, ({ pathname }) => {
      if (pathname === "/api/search")
        return { data: { total_count: 1, items: [{ global_id: "doi:10.5072/sample" }] } };
      // A version alone is asked for when the dataset's latest one is a draft.
      const isVersion = pathname.includes("/versions/");
      return data.latestVersion || isVersion ? bytes : { data: { latestVersion: { versionState: "DRAFT" } } };
    });
    if (error) throw error;
    return { items };
  },
} satisfies SampleReader;
