import { type Candidate, defineHarvester, type DetectContext } from "../harvester";
import { SENSOR_NOISE } from "../shared/noise";
import { documentReader } from "../shared/json-document";
import { asObjects } from "../shared/loose-json";
import { bareUrl, probe, wellKnownUrls } from "../shared/urls";
import { entityUrl, SensorThingsOptions, splitEndpoint } from "./endpoint";
import { gather } from "./gather";
import { toDataset } from "./to-dataset";

const WELL_KNOWN = ["v1.1", "v1.0", "FROST-Server/v1.1", "FROST-Server/v1.0", "api/v1.1", "sta/v1.1"];

export default defineHarvester({
  info: {
    id: "sensorthings",
    title: "OGC SensorThings",
    description:
      "A SensorThings API such as FROST-Server. Each Thing is one dataset; observations never are.",
    exampleUrl: "https://sensors.example.org/FROST-Server/v1.1",
    group: "maps",
    knownAs: ["FROST-Server"],
  },
  options: SensorThingsOptions,
  pagesCanShift: true,
  gather,
  toDataset,
  noise: SENSOR_NOISE,
  originalUrl: (remoteId, source) => entityUrl(source, remoteId),
  detect,
});

async function detect({ url: pasted, http }: DetectContext): Promise<Candidate[]> {
  const read = documentReader(http);
  const { root, named } = splitEndpoint(pasted);
  const found = await probe([bareUrl(root), ...wellKnownUrls(new URL(root), WELL_KNOWN)], async (url) => {
    const { body } = await read(url);
    if (!asObjects(body.value).some(({ name }) => name === "Things")) return undefined;
    return { url, confidence: 0.95, options: named && { entity: named } };
  });
  // The rest are other versions of the same service.
  return found.slice(0, 1);
}
