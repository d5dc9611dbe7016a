import { config } from "../config";
import { type Message, message, sentences } from "../messages/message";
import { SourceError } from "../model/errors";

const DEFAULT_RESPONSE_MB = 64;

/** Enough of a large document for a preview, and little enough to read while someone waits. */
export const SAMPLE_LENGTH = 4 * 2 ** 20;

export type SizeSetting = "HARVEST_MAX_RESPONSE_MB" | "HARVEST_MAX_STREAM_MB" | "HARVEST_MAX_RECORDS";

/** The most text that is held in one piece. */
export function maxPieceLength(): number {
  return config().HARVEST_MAX_RESPONSE_MB * 2 ** 20;
}

/** A limit on what one parsed piece holds, which rises with the limit on its size. */
export function scaledLimit(byDefault: number): number {
  return Math.round(byDefault * Math.max(1, config().HARVEST_MAX_RESPONSE_MB / DEFAULT_RESPONSE_MB));
}

export function pastSetting(problem: Message, setting: SizeSetting = "HARVEST_MAX_RESPONSE_MB"): SourceError {
  const words = sentences(problem, message("http.raiseSetting", { setting }));
  return new SourceError("too-large", words, { remedy: "source" });
}

export function pieceTooLarge(): SourceError {
  return pastSetting(message("http.pieceTooLarge", { limit: config().HARVEST_MAX_RESPONSE_MB }));
}
