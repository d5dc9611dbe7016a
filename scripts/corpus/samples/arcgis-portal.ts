import arcgisPortal from "@/lib/harvesters/arcgis-portal";
import { harvestServed } from "../harvest-served";
import type { SampleReader } from "./sample";

export default {
  protocol: "arcgis-portal",
  async read({ name, bytes }) {
    const group = /^group-(\w+)/.exec(name)?.[1];
    const { items, error } = await harvestServed(
      arcgisPortal,
      ({ pathname }) => (pathname.endsWith("/search") ? bytes : { isPortal: true }),
      { path: group ? `/portal/home/group.html?id=${group}` : "/portal" },
    );
    if (error) throw error;
    return { items };
  },
} satisfies SampleReader;
