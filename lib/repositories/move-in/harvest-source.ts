import { z } from "zod";
import { Fields, textOf, unpack } from "@/lib/harvesters/ckan/fields";
import { asObject, asObjects, type JsonObject } from "@/lib/harvesters/shared/loose-json";
import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";

/** One of ckanext-harvest's sources. */
export interface HarvestSource {
  id: string | undefined;
  title: string | undefined;
  url: string;
  type: string;
  frequency: string;
  active: boolean;
  private: boolean;
  organisation: string | undefined;
  /** An object, unless the text in CKAN was not JSON. */
  config: unknown;
}

const Sources = z.array(z.unknown());
const Reply = z.union([
  Sources,
  z.object({ result: Sources }).transform(({ result }) => result),
  z.object({ result: z.object({ results: Sources }) }).transform(({ result }) => result.results),
]);

/** The items of `harvest_source_list` or of a search for harvest packages, with or without the envelope. */
export function itemsIn(reply: unknown): JsonObject[] {
  const parsed = Reply.safeParse(reply);
  if (!parsed.success) throw new AppError("invalid", message("repositories.moveIn.notASourceList"));
  return asObjects(parsed.data);
}

export function toHarvestSource(item: JsonObject): HarvestSource {
  const fields = new Fields(item);
  const organisation = asObject(item.organization);
  return {
    id: textOf(item.id),
    title: typeof item.title === "string" && item.title.trim() ? item.title : textOf(item.name),
    url: textOf(item.url) ?? "",
    type: fields.text("source_type", "type") ?? "",
    frequency: fields.text("frequency") ?? "MANUAL",
    active: item.active !== false && item.state !== "deleted",
    private: item.private === true,
    organisation: textOf(organisation.title || organisation.name || item.publisher_title),
    config: unpack(fields.take("config") ?? {}),
  };
}
