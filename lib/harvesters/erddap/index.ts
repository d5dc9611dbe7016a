import { message } from "../../messages/message";
import { type Candidate, defineHarvester, type DetectContext } from "../harvester";
import { probe, wellKnownUrls } from "../shared/urls";
import { ErddapOptions, listDatasets } from "./list-datasets";
import { readDataset } from "./read-dataset";
import { infoUrl, rootOf, rowsOf } from "./tables";
import { MOVING, toDataset } from "./to-dataset";

export default defineHarvester({
  info: {
    id: "erddap",
    title: "ERDDAP",
    description: "Each table or grid that the server has loaded.",
    exampleUrl: "https://data.example.org/erddap",
    group: "research",
    knownAs: ["NOAA CoastWatch", "IOOS", "EMODnet", "tabledap", "griddap"],
  },
  options: ErddapOptions,
  gather: listDatasets,
  pagesCanShift: true,
  listsFailed: true,
  fetch: readDataset,
  toDataset,
  noise: [MOVING],
  originalUrl: (remoteId, { url }) => infoUrl(url, remoteId, "html"),
  detect,
});

async function detect({ url: pasted, page, http }: DetectContext): Promise<Candidate[]> {
  const root = rootOf(pasted);
  const isNamed = /\/erddap$/i.test(root);
  const isOtherHome = pasted.pathname === "/" && page !== undefined && !/erddap/i.test(page);
  const guesses = isNamed ? [] : wellKnownUrls(pasted, ["erddap"]).slice(-2);
  const roots = isOtherHome ? guesses : [root, ...guesses];
  const found = await probe(roots, async (url) => {
    const reply = await http
      .get(`${url}/tabledap/allDatasets.json?datasetID`)
      .catch((error: unknown) =>
        isNamed ? http.get(`${url}/info/index.json?page=1&itemsPerPage=1`) : Promise.reject(error),
      );
    rowsOf(reply.json(), "datasetid");
    return { url, confidence: 0.96, note: message("harvesters.erddap.richer") };
  });

  const search = pasted.searchParams.get("searchFor")?.trim();
  if (!search) return found;
  const note = message("harvesters.erddap.onlySearch", { search });
  return found.map((whole) => ({ ...whole, options: { search }, note }));
}
