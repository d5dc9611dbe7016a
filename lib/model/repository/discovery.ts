import { z } from "zod";
import { DatasetDocument } from "../dataset/dataset";
import { REMEDIES } from "../errors";
import { FaultCount, ReasonCount } from "../job/job";
import { GivenCredentials } from "./credentials";

export const PREVIEW_SIZE = 20;

const Options = z.record(z.string(), z.unknown());

export const ProtocolGroup = z.enum(["portals", "research", "maps", "statistics", "web"]);
export type ProtocolGroup = z.infer<typeof ProtocolGroup>;

export const ProtocolView = z.object({
  id: z.string(),
  title: z.string(),
  description: z.string(),
  exampleUrl: z.string().optional(),
  group: ProtocolGroup.optional(),
  knownAs: z.array(z.string()).optional().describe("Products and sites that speak it"),
  options: Options.describe("A JSON Schema object: each of its `properties` has a title and a default"),
});
export type ProtocolView = z.infer<typeof ProtocolView>;

export const ProtocolList = z.object({ items: z.array(ProtocolView), total: z.number() });
export type ProtocolList = z.infer<typeof ProtocolList>;

export const DetectInput = z.object({
  url: z.string().max(4096).describe("A portal's home page or any endpoint, as it was pasted"),
  credentials: GivenCredentials,
});
export type DetectInput = z.infer<typeof DetectInput>;

export const CandidateView = z.object({
  protocol: z.string(),
  protocolTitle: z.string(),
  url: z.string().describe("The endpoint, without any key that was pasted"),
  confidence: z.number().describe("From 0 to 1"),
  title: z.string().optional().describe("What the source calls itself"),
  options: Options.describe("Suggested options"),
  note: z.string().optional(),
});
export type CandidateView = z.infer<typeof CandidateView>;

export const Detection = z.object({
  url: z.string().describe("What was pasted, tidied and without any key"),
  candidates: z.array(CandidateView).describe("Best first"),
  problem: z.string().optional().describe("Why there is no candidate"),
});
export type Detection = z.infer<typeof Detection>;

export const PreviewInput = DetectInput.extend({
  protocol: z.string(),
  options: Options.default({}),
  repositoryId: z.string().optional().describe("Use this repository's stored credentials, at its own origin"),
});
export type PreviewInput = z.infer<typeof PreviewInput>;

export const Preview = z.object({
  datasets: z.array(z.object({ remoteId: z.string(), document: DatasetDocument })),
  skipped: z.array(ReasonCount).describe("Among the records that were read"),
  failed: z.array(FaultCount).describe("Among the records that were read"),
  warnings: z.array(FaultCount).describe("Records that were read without a part that could not be"),
  read: z.number().describe("How many records were read"),
  total: z.number().optional().describe("How many records the source has, where that is known"),
  complete: z.boolean().describe("Whether the whole listing was read"),
  problem: z
    .object({ message: z.string(), remedy: z.enum(REMEDIES) })
    .optional()
    .describe("What ended the listing early"),
  caveat: z.string().optional().describe("How the sample may differ from what a harvest reads"),
});
export type Preview = z.infer<typeof Preview>;
