import { message } from "@/lib/messages/message";
import type { DatasetDraft } from "@/lib/model/dataset/dataset";
import type { Skip, Source, Words } from "../harvester";
import { dataciteJsonToDataset } from "../shared/datacite/from-json";
import { isWantedType } from "../shared/datacite/resource-types";
import { asObject, asObjects, asText, type JsonObject } from "../shared/loose-json";
import type { DataciteOptions } from "./search";

export function doiToDataset(
  { attributes }: JsonObject,
  { options }: Source<DataciteOptions>,
  doi: string,
): DatasetDraft | Skip {
  const record = asObject(attributes);
  // A skip would withdraw the dataset, so a record that has lost its type is taken at the search's word.
  const type = asText(asObject(record.types).resourceTypeGeneral);
  if (type && !isWantedType(type, options))
    return { skip: message("harvesters.datacite.otherType", { type }) };
  const skip = options.versionsAndFiles ? undefined : asPartOfAnother(doi, record);
  return skip ? { skip } : dataciteJsonToDataset(record);
}

/** These relations also tie whole datasets to papers and collections, so the DOIs must bear them out. */
function asPartOfAnother(doi: string, { relatedIdentifiers }: JsonObject): Words | undefined {
  const prefix = doi.slice(0, doi.indexOf("/") + 1);
  const related = (relation: string): string[] =>
    asObjects(relatedIdentifiers)
      .filter(({ relationType }) => relationType === relation)
      .map(({ relatedIdentifier }) => asText(relatedIdentifier)?.toLowerCase() ?? "")
      .map((other) => other.replace(/^(?:doi:|https?:\/\/(?:dx\.)?doi\.org\/)/, ""))
      .filter((other) => other.startsWith(prefix) && other !== doi);

  if (related("IsPartOf").some((whole) => doi.startsWith(`${whole}/`)))
    return message("harvesters.datacite.file");
  const isVersion =
    (related("IsVersionOf").length > 0 && related("HasVersion").length === 0) ||
    related("IsIdenticalTo").some((whole) => doi.startsWith(`${whole}.v`));
  return isVersion ? message("harvesters.datacite.version") : undefined;
}
