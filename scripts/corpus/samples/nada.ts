import nada from "@/lib/harvesters/nada";
import { harvestServed } from "../harvest-served";
import type { SampleReader } from "./sample";

export default {
  protocol: "nada",
  async read({ bytes }) {
    // The sample is a study's metadata alone, which the API sends inside the study's row.
    const metadata = JSON.parse(bytes.toString());
    const row = { id: "1", type: "survey", idno: metadata.study_desc.title_statement.idno };
    const { items, error } = await harvestServed(nada, ({ pathname }) => {
      if (pathname.endsWith("/search")) return { result: { found: 1, rows: [row] } };
      return pathname.includes("/resources/") ? { resources: [] } : { dataset: { ...row, metadata } };
    });
    if (error) throw error;
    return { items };
  },
} satisfies SampleReader;
