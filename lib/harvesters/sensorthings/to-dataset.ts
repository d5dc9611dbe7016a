import { message } from "../../messages/message";
import type { DatasetDraft } from "../../model/dataset/dataset";
import { readDate } from "../../model/text/read-date";
import type { Skip, Source } from "../harvester";
import { boxOfGeoJson } from "../shared/geometry";
import { asObject, asObjects, asText, asTexts, type JsonObject } from "../shared/loose-json";
import { resolveUrl } from "../shared/urls";
import { entitySetOf, entityUrl, type SensorThingsOptions } from "./endpoint";

const OTHER_ENTITY =
  /\/((?:Historical)?Locations|Sensors|ObservedProperties|Observations|FeaturesOfInterest)\([^/]*$/;

/** Maps a Thing or a Datastream. Either one is described by the Thing, its places and what is measured. */
export function toDataset(
  entity: JsonObject,
  source: Source<SensorThingsOptions>,
  id: string,
): DatasetDraft | Skip {
  const link = (key: string): string | undefined => resolveUrl(asText(entity[key]), source.url);
  const self = link("@iot.selfLink") ?? entityUrl(source, id, typeof entity["@iot.id"] === "number");
  const otherSet = OTHER_ENTITY.exec(self)?.[1];
  if (otherSet) return { skip: message("harvesters.sensorThings.otherSet", { set: otherSet }) };

  const isThing = entitySetOf(source).name === "Things";
  const thing = isThing ? entity : asObject(entity.Thing);
  const streams = isThing ? asObjects(entity.Datastreams) : [entity];
  const locations = asObjects(thing.Locations);
  const measured = namesOf(
    streams.flatMap((stream) => asObjects(stream.ObservedProperty ?? stream.ObservedProperties)),
  );
  const properties = { ...asObject(thing.properties), ...asObject(entity.properties) };
  const below = isThing ? "Datastreams" : "Observations";

  return {
    title: isThing ? (asText(entity.name) ?? `Thing ${id}`) : streamTitle(entity, id, measured),
    description: asText(entity.description) ?? asText(thing.description),
    keywords: [...measured, ...asTexts(properties.keywords)],
    publisher: { name: asText(properties.owner ?? properties.organization ?? properties.organisation) },
    license: licenceOf(asText(properties.license ?? properties.licence)),
    spatial: {
      // An observed area grows with each reading of a moving sensor, so a fixed place is preferred.
      bbox:
        boxOfGeoJson(locations.map(({ location }) => location)) ??
        boxOfGeoJson(streams.map(({ observedArea }) => observedArea)),
      place: namesOf(locations).join("; "),
    },
    // The end moves with every observation, and would put the dataset up for review after every run.
    temporal: { start: streams.flatMap((stream) => startOf(stream.phenomenonTime) ?? []).sort()[0] },
    identifiers: [self],
    landingPage: self,
    distributions: [
      {
        title: below,
        accessUrl: link(`${below}@iot.navigationLink`) ?? `${self}/${below}`,
        format: "SensorThings API",
        mediaType: "application/json",
        service: { title: "SensorThings API", endpointUrl: self.replace(/\/\w+\(.*$/, "") },
      },
    ],
    relations: isThing
      ? []
      : [{ type: "isPartOf", target: asText(thing["@iot.selfLink"]), title: asText(thing.name) }],
    extras: {
      ...Object.fromEntries(
        Object.entries(properties).map(([key, value]) => [key, asTexts(value).join(", ")]),
      ),
      unit: namesOf(asObjects(entity.unitOfMeasurement ?? entity.unitOfMeasurements)).join(", "),
      sensor: asText(asObject(entity.Sensor).name),
    },
    given: {
      description: entity.description,
      keywords: properties.keywords,
      license: properties.license ?? properties.licence,
      spatial: thing.Locations,
    },
  };
}

/** Hundreds of stations have a stream named "Temperature", so the station's name is added. */
function streamTitle(stream: JsonObject, id: string, measured: string[]): string {
  const name = asText(stream.name) ?? (measured.join(", ") || `Datastream ${id}`);
  const station = asText(asObject(stream.Thing).name);
  return station && !name.includes(station) ? `${name} (${station})` : name;
}

/** Sorted, because expanded lists come in no fixed order. */
function namesOf(entities: JsonObject[]): string[] {
  return asTexts(entities.map(({ name }) => name)).sort();
}

function startOf(interval: unknown): string | undefined {
  return readDate(asText(interval)?.split("/")[0]);
}

function licenceOf(text: string | undefined): DatasetDraft["license"] {
  return text?.startsWith("http") ? { url: text } : { title: text };
}
