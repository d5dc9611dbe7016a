import ows from "@/lib/harvesters/ows";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { type CorpusCheck, differences } from "./check";
import { type ExpectedXml, replay } from "./replay-xml";

/** The file answers for all three services, so its root alone says which one it is. */
export const owsCheck: CorpusCheck<ExpectedXml & { firstBboxWSEN?: number[] | null }> = {
  protocol: "ows",
  async check({ bytes, expected }) {
    const { items, problems, datasets } = await replay(ows, () => bytes, expected);
    // The expected box is as written, which may be in metres or run to 360.
    const box = normaliseDataset({ title: "box", spatial: { bbox: expected.firstBboxWSEN } }).spatial?.bbox;
    return {
      items,
      problems: [...problems, ...differences({ box: [datasets[0]?.document.spatial?.bbox, box ?? null] })],
    };
  },
};
