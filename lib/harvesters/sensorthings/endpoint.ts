import { z } from "zod";
import type { Source } from "../harvester";
import { joinUrl } from "../shared/urls";

const EntitySet = z.enum(["Things", "Datastreams", "MultiDatastreams"]);
export type EntitySet = z.infer<typeof EntitySet>;

export const SensorThingsOptions = z.object({
  entity: EntitySet.default("Things").meta({
    title: "One dataset for each of the",
    description: "A Thing is a station or device. A Datastream is one property that it measures.",
  }),
  filter: z.string().default("").meta({
    title: "Filter",
    description: "A $filter expression, such as properties/owner eq 'Water board'.",
  }),
});
export type SensorThingsOptions = z.infer<typeof SensorThingsOptions>;

const BELOW_ROOT =
  /\/(Things|(?:Multi)?Datastreams|(?:Historical)?Locations|Sensors|ObservedProperties|Observations|FeaturesOfInterest)(?:[(/].*)?$/;

/** Splits a URL into the service's root and the entity set that it names, if that is one of datasets. */
export function splitEndpoint(url: string | URL): { root: string; named?: EntitySet } {
  const root = new URL(url);
  const named = EntitySet.safeParse(BELOW_ROOT.exec(root.pathname)?.[1]).data;
  root.pathname = root.pathname.replace(BELOW_ROOT, "").replace(/\/+$/, "");
  return { root: root.href, named };
}

/** A URL that ends in /Datastreams means those, unless the options ask for something but the default. */
export function entitySetOf({ url, options }: Source<SensorThingsOptions>): { name: EntitySet; url: string } {
  const { root, named = "Things" } = splitEndpoint(url);
  const name = options.entity === "Things" ? named : options.entity;
  return { name, url: joinUrl(root, name) };
}

export function entityUrl(
  source: Source<SensorThingsOptions>,
  id: string,
  isNumber = /^\d+$/.test(id),
): string {
  const key = isNumber ? id : `'${encodeURIComponent(id.replaceAll("'", "''"))}'`;
  return `${entitySetOf(source).url.replace(/\?.*/s, "")}(${key})`;
}
