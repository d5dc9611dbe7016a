import { type MockProtocol, type MockRecord, notFound } from "./source";

const PATH = "/FROST-Server/v1.1";

function toThing({ id, title }: MockRecord, root: string, expand: string) {
  const self = `${root}/Things('${encodeURIComponent(id)}')`;
  const location = { name: "Town hall roof", location: { type: "Point", coordinates: [11.576, 48.137] } };
  const stream = (name: string) => ({
    name: `${name} at ${title}`,
    // As on a live server, this moves between any two requests.
    phenomenonTime: `2022-01-15T00:00:00Z/${new Date().toISOString()}`,
    ObservedProperty: { name, definition: `https://vocabulary.example.org/${name}` },
  });
  return {
    "@iot.id": id,
    "@iot.selfLink": self,
    name: title,
    description: "A solar-powered station that reports every ten minutes.",
    properties: { owner: "City Council", installed: "2022-01-15" },
    "Datastreams@iot.navigationLink": `${self}/Datastreams`,
    "Locations@iot.navigationLink": `${self}/Locations`,
    Locations: expand.includes("Locations") ? [location] : undefined,
    Datastreams: expand.includes("Datastreams") ? [stream("Temperature"), stream("Humidity")] : undefined,
  };
}

export default {
  path: PATH,
  handler: (catalog) => (url, response) => {
    const root = url.origin + PATH;
    if (url.pathname === PATH) {
      return {
        value: ["Things", "Datastreams", "Observations"].map((name) => ({ name, url: `${root}/${name}` })),
      };
    }
    if (url.pathname !== `${PATH}/Things`) return notFound(response);

    const query = url.searchParams;
    const skip = Number(query.get("$skip") ?? 0);
    const end = skip + Math.min(Number(query.get("$top") ?? 100), catalog.pageSize);
    const next = new URL(url);
    next.searchParams.set("$skip", String(end));
    return {
      "@iot.count": query.get("$count") === "true" ? catalog.records.length : undefined,
      value: catalog
        .send(catalog.records.slice(skip, end))
        .map((record) => toThing(record, root, query.get("$expand") ?? "")),
      "@iot.nextLink": end < catalog.records.length ? next.href : undefined,
    };
  },
} satisfies MockProtocol;
