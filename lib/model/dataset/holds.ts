import { z } from "zod";

export const HoldVerdict = z.enum(["confirmed", "dismissed"]);
export type HoldVerdict = z.infer<typeof HoldVerdict>;

/** What has become of the withdrawals that a run held. */
export const HoldsView = z.object({
  waiting: z.number(),
  decided: z.array(z.object({ verdict: HoldVerdict, by: z.string(), count: z.number() })),
  lapsed: z.number().describe("Ended in another way, such as by the record coming back"),
});
export type HoldsView = z.infer<typeof HoldsView>;
