import { readXml } from "@/lib/xml/read";
import { defineHarvester } from "../harvester";
import { GEONETWORK_NOISE } from "../shared/noise";
import { geospatialToDataset, recognise } from "../iso/geospatial-record";
import { probe } from "../shared/urls";
import { XML_FORMAT } from "../shared/xml/format";
import { WafOptions } from "./options";
import { readFolder, XML_FILE } from "./read-folder";
import { walkFolders } from "./walk-folders";

export default defineHarvester({
  info: {
    id: "waf",
    title: "Web folder of ISO or FGDC records",
    description:
      "Each XML file that describes a dataset, series or service in ISO 19139, 19115-2, 19115-3 or FGDC.",
    exampleUrl: "https://data.example.org/metadata/iso/",
    group: "web",
    knownAs: ["WAF"],
  },
  options: WafOptions,
  gather: walkFolders,
  listsFailed: true,
  toDataset: (record, { options }) => geospatialToDataset(record, options.types),
  noise: GEONETWORK_NOISE,
  format: XML_FORMAT,
  // An identifier does not say which file holds it, so the folder is the nearest there is.
  originalUrl: (remoteId, { url }) => (/^https?:.*\.xml$/i.test(remoteId) ? remoteId : url),

  detect: ({ url, http }) =>
    probe([url.href], async (address) => {
      let folder = XML_FILE.test(url.pathname) ? undefined : await readFolder(http, address);
      for (let depth = 0; depth < 2 && folder?.folders[0] && !folder.files.length; depth++) {
        folder = await readFolder(http, folder.folders[0]);
      }
      const samples = folder ? folder.files.slice(0, 3).map((file) => file.url) : [address];
      const roots = await Promise.allSettled(samples.map(async (file) => readXml(await http.get(file))));
      const holdsRecords = roots.some((root) => root.status === "fulfilled" && recognise(root.value));
      return holdsRecords ? { url: address, confidence: 0.75 } : undefined;
    }),
});
