import type { DistributionDraft, Service } from "../../model/dataset/dataset";
import { isLiteral, type Value } from "../../model/dataset/statements";
import { findChecksumAlgorithm } from "../../vocabulary/checksums";
import { isUrl } from "../../vocabulary/code-lists";
import { findDistributionStatus } from "../../vocabulary/distribution-statuses";
import { findFileType } from "../../vocabulary/file-types";
import type { Name } from "../../vocabulary/namespaces";
import { fileTypeOf } from "../shared/dcat-terms";
import { mainText } from "../shared/localised";
import { requireBlank } from "../shared/loose-json";
import { always, both, type Fits, named, onePlain, only, restReader, single } from "./rest";
import { FITTING_TERMS, termsOf } from "./terms";
import {
  areDates,
  areLinks,
  codesOf,
  codesOrWords,
  datesOf,
  extrasIn,
  languagesOf,
  localisedOf,
  plainOf,
  plainsOf,
  uriOf,
  valuesOf,
} from "./values";

const oneLink = both(onePlain, areLinks);

export const FITTING_SERVICE: Partial<Record<Name, Fits>> = {
  "dcat:endpointURL": oneLink,
  "dcat:endpointDescription": oneLink,
  "schema:serviceType": onePlain,
};

export function endpointOf(service: Value): Service {
  return {
    type: plainsOf(service, "schema:serviceType")[0],
    endpointUrl: plainsOf(service, "dcat:endpointURL")[0],
    endpointDescription: plainsOf(service, "dcat:endpointDescription")[0],
  };
}

const restOfService = restReader(["dcat:DataService"], {
  ...FITTING_SERVICE,
  "dct:title": onePlain,
  // The dataset's own business, and in the service's own record where it has one.
  "dcat:servesDataset": always,
});

/** Most standards that a file conforms to are profiles, not dictionaries of its columns. */
const isDictionary = (standard: Value): boolean =>
  valuesOf(standard, "dcat:mediaType", "foaf:page").length > 0 || !!plainOf(standard)?.endsWith(".json");

const restOfFile = restReader(["dcat:Distribution"], {
  ...FITTING_TERMS,
  "dct:identifier": onePlain,
  "dct:title": onePlain,
  "dct:description": onePlain,
  "dcat:downloadURL": oneLink,
  "dcat:accessURL": oneLink,
  // ArcGIS Hub misspells both names.
  "dcat:downloadUrl": oneLink,
  "dcat:accessUrl": oneLink,
  "dct:format": single,
  "dc:format": single,
  "dcat:mediaType": single,
  "dcat:byteSize": (values) => single(values) && Number(plainOf(values[0])) > 0,
  "dct:issued": areDates,
  "dct:modified": areDates,
  "dct:language": always,
  "dc:language": always,
  "adms:status": single,
  "schema:creativeWorkStatus": single,
  "spdx:checksum": (values) => single(values) && plainsOf(values[0], "spdx:checksumValue").length === 1,
  "dcat:accessService": single,
  "schema:additionalProperty": only("schema:name", "schema:value"),
  "dct:conformsTo": (values) =>
    single(values) && values.every(isDictionary) && only("foaf:page", "dcat:mediaType")(values),
});

export function distributionOf(file: Value, languages: string[]): DistributionDraft {
  if (isLiteral(file) && !isUrl(file["@value"].trim()))
    requireBlank(file["@value"], "dcat:distribution", "distribution");
  const [downloadUrl] = plainsOf(file, "dcat:downloadURL", "dcat:downloadUrl");
  const [accessUrl] = plainsOf(file, "dcat:accessURL", "dcat:accessUrl");
  const [service] = valuesOf(file, "dcat:accessService", "dcatapi:accessService").map(named);
  const textOf = (holder: Value | undefined, ...names: Name[]): string | undefined =>
    mainText(localisedOf(holder, ...names), languages);
  const serviceTitle = textOf(service, "dct:title", "rdfs:label");
  const dictionary = valuesOf(file, "dct:conformsTo").find(isDictionary);
  const [describedByType] = dictionary ? codesOf(dictionary, "dcat:mediaType") : [];
  const [checksum] = valuesOf(file, "spdx:checksum");
  const [algorithm] = codesOf(checksum, "spdx:algorithm");
  const [format, otherFormat] = codesOrWords(file, "dct:format", "dc:format", findFileType);
  const [status] = codesOf(file, "adms:status", "schema:creativeWorkStatus");
  const endpoint =
    plainsOf(service, "dcat:endpointURL")[0] ??
    (downloadUrl ? undefined : (plainOf(service) ?? plainOf(file)));
  // DCAT-AP demands an access URL, so a plain file repeats its download URL there.
  const isRepeated = accessUrl === downloadUrl;
  const unread: Name[] = otherFormat ? ["dc:format"] : [];
  if (isRepeated && endpoint) unread.push("dcat:accessURL");

  return {
    id: plainsOf(file, "dct:identifier")[0] ?? plainOf(file),
    title: textOf(file, "dct:title", "rdfs:label") ?? serviceTitle,
    description: textOf(file, "dct:description") ?? textOf(service, "dct:description"),
    downloadUrl,
    accessUrl: isRepeated ? endpoint : accessUrl,
    ...fileTypeOf(format, codesOf(file, "dcat:mediaType")[0]),
    byteSize: Number(plainsOf(file, "dcat:byteSize")[0]),
    modified: datesOf(file, "dct:modified").at(-1) ?? plainsOf(file, "dct:modified")[0],
    describedBy: plainsOf(dictionary, "foaf:page")[0] ?? plainOf(dictionary),
    describedByType: fileTypeOf(undefined, describedByType).mediaType,
    ...termsOf(file, languages),
    issued: datesOf(file, "dct:issued")[0] ?? plainsOf(file, "dct:issued")[0],
    languages: languagesOf(file),
    status: findDistributionStatus(status)?.label ?? status,
    extras: extrasIn(file),
    checksum: {
      algorithm: findChecksumAlgorithm(algorithm)?.label ?? algorithm,
      value: plainsOf(checksum, "spdx:checksumValue")[0],
    },
    service: service && {
      ...endpointOf(service),
      uri: uriOf(service),
      title: serviceTitle,
      statements: restOfService(service),
    },
    statements: restOfFile(file, unread),
  };
}
