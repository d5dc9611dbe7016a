import type { ProtocolView } from "@/lib/model/repository/discovery";
import { squeeze } from "@/lib/model/text/squeeze";

/** Those with a name that holds what was typed, however it is spaced. A whole name comes first. */
export function matchingProtocols(protocols: ProtocolView[], typed: string): ProtocolView[] {
  const sought = squeeze(typed);
  const namesOf = ({ id, title, knownAs = [] }: ProtocolView): string[] =>
    [id, title, ...knownAs].map(squeeze);
  const isExact = (protocol: ProtocolView): number => Number(namesOf(protocol).includes(sought));
  return protocols
    .filter((protocol) => sought && namesOf(protocol).some((name) => name.includes(sought)))
    .sort((a, b) => isExact(b) - isExact(a));
}
