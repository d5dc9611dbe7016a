import opendatasoft from "@/lib/harvesters/opendatasoft";
import { harvestServed } from "../harvest-served";
import type { SampleReader } from "./sample";

export default {
  protocol: "opendatasoft",
  async read({ bytes }) {
    // Version 2.0 wraps each record, and every portal also serves it bare in 2.1.
    const reply = JSON.parse(bytes.toString());
    const results =
      reply.results ?? (reply.datasets ?? [reply]).map(({ dataset }: { dataset: unknown }) => dataset);
    // One listing was cut short after it was recorded, and still has its portal's whole count.
    const { items, error } = await harvestServed(opendatasoft, () => ({
      total_count: results.length,
      results,
    }));
    if (error) throw error;
    return { items };
  },
} satisfies SampleReader;
