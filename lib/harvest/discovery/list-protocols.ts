import { z } from "zod";
import { allHarvesters } from "@/lib/harvesters/registry";
import type { ProtocolList } from "@/lib/model/discovery";

export async function listProtocols(): Promise<ProtocolList> {
  const items = (await allHarvesters()).map(({ info, options }) => ({
    ...info,
    options: z.toJSONSchema(options, { io: "input", unrepresentable: "any" }),
  }));
  return { items, total: items.length };
}
