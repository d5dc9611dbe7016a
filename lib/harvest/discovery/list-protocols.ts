import { z } from "zod";
import { allHarvesters } from "@/lib/harvesters/registry";
import { type Actor, authorise } from "@/lib/model/account/actor";
import type { ProtocolList } from "@/lib/model/repository/discovery";

export async function listProtocols(actor: Actor): Promise<ProtocolList> {
  authorise(actor, "source.inspect");
  const items = (await allHarvesters()).map(({ info, options }) => ({
    ...info,
    options: z.toJSONSchema(options, { io: "input", unrepresentable: "any" }),
  }));
  return { items, total: items.length };
}
