// What `import { ... } from "harvest-manager"` gives the author of a custom harvester.

export { z } from "zod";
export type { HttpClient, HttpResponse, HttpStream, RequestOptions, Validators } from "../http/types";
export type { BoundingBox, DatasetDraft } from "../model/dataset/dataset";
export { RecordError, SourceError } from "../model/errors";
export { CursorExpired, defineHarvester } from "./harvester";
export type {
  Candidate,
  DetectContext,
  Entry,
  FailedRecord,
  Gap,
  GatherContext,
  Harvester,
  Json,
  ListingEnd,
  Noise,
  Page,
  RecordFormat,
  Skip,
  Source,
} from "./harvester";
export { boxOf } from "./shared/geometry";
export { asChanges, byCursor, byOffset } from "./shared/paging";
export type { DateWindow } from "./shared/date-windows";
export { joinUrl, probe, resolveUrl, wellKnownUrls } from "./shared/urls";
