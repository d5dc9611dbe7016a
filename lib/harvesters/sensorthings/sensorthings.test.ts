import { expect, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { readSource } from "@/test/support/read-source";
import { serveDocuments } from "@/test/support/serve-in-test";
import sensorThings from ".";

test("a URL that ends in /Datastreams gives those, described by their Thing", async () => {
  const stream = {
    "@iot.id": "o'clock",
    name: "Temperature",
    phenomenonTime: "2020-01-01T00:00:00Z/2024-06-01T00:00:00Z",
    unitOfMeasurement: { name: "Celsius" },
    ObservedProperty: { name: "Air temperature" },
    Thing: {
      name: "Harbour",
      description: "On the pier",
      properties: { owner: "Port", depth: 3, nested: {} },
      Locations: [{ name: "Pier 4", location: { type: "Feature", geometry: { coordinates: [10, 53] } } }],
    },
  };
  const { url } = await serveDocuments({ "/v1.1/Datastreams": { value: [stream] } });
  const { datasets } = await readSource(sensorThings, `${url}/v1.1/Datastreams`);
  expect(datasets[0]!.document).toMatchObject({
    title: "Temperature (Harbour)",
    description: "On the pier",
    keywords: ["Air temperature"],
    publisher: { name: "Port" },
    spatial: { bbox: [10, 53, 10, 53], place: "Pier 4" },
    temporal: { start: "2020-01-01T00:00:00Z", end: undefined },
    distributions: [{ accessUrl: `${url}/v1.1/Datastreams('o''clock')/Observations` }],
    extras: { depth: "3", unit: "Celsius" },
  });
});

test("ids above 2^53 stay apart", async () => {
  const { url } = await serveDocuments({
    "/v1.1/Things": '{"value": [{"@iot.id": 9007199254740992}, {"@iot.id": 9007199254740993}]}',
  });
  const { datasets } = await readSource(sensorThings, `${url}/v1.1`);
  expect(datasets.map(({ remoteId }) => remoteId)).toEqual(["9007199254740992", "9007199254740993"]);
});

test("options that a server refuses are dropped, but never the filter, and not on a bad day", async () => {
  const { url, requests } = await serveDocuments({
    "/v1.1/Things": ({ searchParams }: URL) =>
      searchParams.has("$expand") ? 500 : { value: [{ "@iot.id": 1 }] },
  });
  const context = { options: { filter: "name eq 'a'" }, http: createHttpClient({ retries: 0 }) };

  expect((await readSource(sensorThings, `${url}/v1.1`, context)).datasets).toHaveLength(1);
  expect(requests.map(({ searchParams }) => searchParams.get("$filter"))).toEqual(
    Array(4).fill("name eq 'a'"),
  );

  // Falling back here would strip every dataset of the place that the last run gave it.
  expect((await readSource(sensorThings, `${url}/v1.1`, { ...context, memory: 0 })).error).toMatchObject({
    status: 500,
  });
});
