import socrata from "@/lib/harvesters/socrata";
import { harvestServed } from "../harvest-served";
import type { SampleReader } from "./sample";

export default {
  protocol: "socrata",
  async read({ bytes }) {
    const { items, error } = await harvestServed(socrata, () => bytes);
    if (error) throw error;
    return { items };
  },
} satisfies SampleReader;
