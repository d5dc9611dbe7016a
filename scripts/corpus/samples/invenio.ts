import invenio from "@/lib/harvesters/invenio";
import { harvestServed } from "../harvest-served";
import type { SampleReader } from "./sample";

export default {
  protocol: "invenio",
  async read({ bytes }) {
    const reply = JSON.parse(bytes.toString()) as { hits?: { hits: unknown[] } };
    const hits = reply.hits?.hits ?? [reply];
    // Each sample stands for a whole listing, and the manifest counts a blog post too.
    const { items, error } = await harvestServed(invenio, () => ({ hits: { hits, total: hits.length } }), {
      options: { types: ["dataset", "publication"] },
    });
    if (error) throw error;
    return { items };
  },
} satisfies SampleReader;
