import { z } from "zod";
import { withQuery } from "@/lib/http/query";
import { message, sentences } from "@/lib/messages/message";
import { type Candidate, defineHarvester, type DetectContext } from "../harvester";
import { getObject } from "../shared/json-document";
import { asObject, asText, type JsonObject } from "../shared/loose-json";
import type { Offset } from "../shared/paging";
import { collectionOf, fetchDataset, listDatasets } from "./api";
import { toDataset } from "./to-dataset";

export default defineHarvester<object, JsonObject, string | Offset>({
  info: {
    id: "dataverse",
    title: "Dataverse",
    description:
      "Each published dataset of an installation or a collection, in its latest version, with its files.",
    exampleUrl: "https://dataverse.example.org/dataverse/collection",
    group: "research",
    knownAs: ["Harvard Dataverse", "Borealis", "DataverseNL", "DataverseNO", "Recherche Data Gouv"],
  },
  options: z.object({}),
  // The search's only date is that of the last major release, so everything is listed, and stamps find the changes.
  gather: listDatasets,
  pagesCanShift: true,
  listsFailed: true,
  fetch: fetchDataset,
  toDataset,
  // A thumbnail's address is signed anew for each reply. The rest tell of storage, and of drafts in the making.
  noise: ["image_url", "locks", "storageIdentifier", "latestVersionPublishingState", "internalVersionNumber"],
  originalUrl: (persistentId, { url }) => withQuery(new URL("/dataset.xhtml", url), { persistentId }).href,
  detect,
});

async function detect({ url, http }: DetectContext): Promise<Candidate[]> {
  const { body } = await getObject(http, `${url.origin}/api/info/version`);
  if (body.status !== "OK" || !asText(asObject(body.data).version)) return [];

  const alias = collectionOf(url);
  const title = await getObject(http, `${url.origin}/api/dataverses/${alias ?? ":root"}`).then(
    ({ body }) => asText(asObject(body.data).name),
    () => undefined,
  );
  const address = alias ? `${url.origin}/dataverse/${alias}` : url.origin;
  const note = message("harvesters.dataverse.richer");
  const scope = message("harvesters.dataverse.onlyCollection");
  return [{ url: address, confidence: 0.96, title, note: alias ? sentences(scope, note) : note }];
}
