import ows from "@/lib/harvesters/ows";
import { harvestServed } from "../harvest-served";
import type { SampleReader } from "./sample";

/** The file answers for every service, as a tile server does. */
export default {
  protocol: "ows",
  read: ({ bytes }) => harvestServed(ows, () => bytes, { path: "/wmts" }),
} satisfies SampleReader;
