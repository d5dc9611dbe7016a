import { z } from "zod";
import { RecordError } from "@/lib/model/errors";
import { readXml, XML_TYPES } from "@/lib/xml/read";
import { defineHarvester } from "../harvester";
import { geospatialToDataset, KeptTypes, recognise } from "../iso/geospatial-record";
import { joinUrl, probe, resolveUrl } from "../shared/urls";
import { XML_FORMAT } from "../shared/xml/format";
import { readFolder, XML_FILE } from "./read-folder";
import { walkFolders } from "./walk-folders";

const Options = z.object({
  subfolders: z
    .boolean()
    .default(true)
    .meta({ title: "Include subfolders", description: "Down to ten levels." }),
  types: KeptTypes,
});

export default defineHarvester({
  info: {
    id: "waf",
    title: "Web folder of ISO or FGDC records",
    description: "Each XML file that describes a dataset or series in ISO 19139, 19115-2, 19115-3 or FGDC.",
    exampleUrl: "https://data.example.org/metadata/iso/",
  },
  options: Options,
  gather: walkFolders,
  fetch: async (url, { http }) => readXml(await http.get(url, { accept: XML_TYPES })),

  toDataset(root, { options }) {
    if (recognise(root)) return geospatialToDataset(root, options.types);
    // A skip would withdraw the dataset that this file held yesterday.
    if (/error|exception|fault/i.test(root.name))
      throw new RecordError("The server sent an error in place of the file.");
    return { skip: "The file is not an ISO or FGDC record" };
  },
  format: XML_FORMAT,
  originalUrl: (path, { url }) =>
    resolveUrl(path, /\.\w+$/.test(new URL(url).pathname) ? url : joinUrl(url, "")),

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
