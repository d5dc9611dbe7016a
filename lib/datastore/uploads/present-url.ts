import { DIRECT } from "@/lib/model/dataset/direct";
import { fileNameIn } from "../dictionary/resolve-dictionary";
import { uploadIdIn, uploadUrl } from "./upload-url";

/**
 * A table keeps the link that it was made from, and an upload's changes when the portal moves. Only a
 * hand-made dataset names this portal's uploads: a harvested link of the same shape is another portal's.
 */
export function presentUrl(url: string, protocol: string | undefined): string {
  const id = protocol === DIRECT && uploadIdIn(url);
  return id ? uploadUrl({ id, fileName: fileNameIn(url) }) : url;
}
