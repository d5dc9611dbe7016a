import type { DistributionDraft } from "../../model/dataset/dataset";
import { isUrl, languageOf } from "../../vocabulary/code-lists";
import { FILE_FIELDS } from "../../vocabulary/dcat-us-fields";
import { fileTypeOf } from "../shared/dcat-terms";
import {
  asList,
  asNumber,
  asObject,
  asObjects,
  type JsonObject,
  requireBlank,
  requireObjects,
} from "../shared/loose-json";
import { identifiersIn } from "./read-data-json";
import { extrasOf, labelOf, labelsOf, linkOf, termsOf, textOf } from "./us-values";

/** As in JSON-LD, a distribution may be given by its address alone. */
export function filesOf({ distribution }: JsonObject): JsonObject[] {
  const described = (item: unknown): unknown =>
    typeof item === "string" && isUrl(item) ? { accessURL: item } : item;
  return requireObjects(asList(distribution).map(described), "distribution");
}

export function distributionOf(file: JsonObject): DistributionDraft {
  const { algorithm, checksumValue } = asObject(file.checksum);
  const [service] = asObjects(file.accessService);
  const { format, mediaType } = fileTypeOf(labelOf(file.format), labelOf(file.mediaType));
  const { license, rights, accessRights } = termsOf(file);
  return {
    id: identifiersIn(file.identifier)[0],
    title: textOf(file.title),
    description: textOf(file.description),
    downloadUrl: linkOf(file.downloadURL) ?? requireBlank(file.downloadURL, "downloadURL", "address"),
    accessUrl: linkOf(file.accessURL) ?? requireBlank(file.accessURL, "accessURL", "address"),
    format,
    mediaType,
    byteSize: asNumber(file.byteSize),
    modified: textOf(file.modified),
    describedBy: linkOf(file.describedBy),
    describedByType: textOf(file.describedByType ?? asObject(file.describedBy).mediaType),
    license,
    rights,
    accessRights,
    issued: textOf(file.issued),
    languages: file.language ? labelsOf(file.language).map(languageOf) : undefined,
    status: labelOf(file.status),
    checksum: {
      algorithm: algorithm === "unknown" ? undefined : labelOf(algorithm),
      value: textOf(checksumValue ?? file.checksum),
    },
    service: service && { uri: textOf(service["@id"]), title: textOf(service.title), ...endpointOf(service) },
    // Extras alone make no distribution, and the job should say that one was lost.
    extras: file.downloadURL || file.accessURL || file.title ? extrasOf(file, isRead) : undefined,
  };
}

const isRead = (name: string): boolean => FILE_FIELDS.has(name);

export function endpointOf(service: JsonObject): DistributionDraft["service"] {
  return {
    type: textOf(service.serviceType),
    endpointUrl: linkOf(service.endpointURL),
    endpointDescription: linkOf(service.endpointDescription),
  };
}
