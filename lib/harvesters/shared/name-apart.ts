import { crc32 } from "node:zlib";

/** An `otherId` for a record that has no second name: its identifier, and a checksum of what it is called. */
export function nameApart(identifier: string, traits: unknown[]): string {
  return `${identifier}#${crc32(JSON.stringify(traits)).toString(16)}`;
}
