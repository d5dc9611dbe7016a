import { z } from "zod";
import { defineHarvester } from "../harvester";

export default defineHarvester({
  info: { id: "invenio", title: "invenio", description: "Not written yet." },
  options: z.object({}),
  async *gather() {
    yield { entries: [] };
    throw new Error("Not written yet.");
  },
  toDataset: () => ({}),
});
