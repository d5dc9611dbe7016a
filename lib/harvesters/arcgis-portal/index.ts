import { z } from "zod";
import { defineHarvester } from "../harvester";

export default defineHarvester({
  info: { id: "arcgis-portal", title: "arcgis-portal", description: "Not written yet." },
  options: z.object({}),
  async *gather() {
    yield { entries: [] };
    throw new Error("Not written yet.");
  },
  toDataset: () => ({}),
});
