import type { DatasetDocument, Distribution, Terms } from "@/lib/model/dataset/dataset";
import { firstDoi } from "@/lib/model/dataset/identities";
import { formatLabel, formatLabels, licenseLabel } from "@/lib/model/dataset/labels";
import { ACCESS_NAMES } from "@/lib/vocabulary/access-rights";
import { statementsOf } from "../oai/common-parts";
import { code, decimal, each, nil, object, onlineResource, text } from "./values";

const NO_LIMITATIONS =
  "http://inspire.ec.europa.eu/metadata-codelist/LimitationsOnPublicAccess/noLimitations";

/** As INSPIRE lays them out: access in one block, and use in another. */
export function resourceConstraints({ license, rights, accessRights }: Terms): string {
  const restriction = (name: string, value: string): string => code(name, "gmd:MD_RestrictionCode", value);
  const block = (kind: string, statements: string): string =>
    object(
      "gmd:resourceConstraints",
      "gmd:MD_LegalConstraints",
      statements && restriction(kind, "otherRestrictions") + statements,
    );
  const access =
    accessRights === "public"
      ? { label: "No limitations", eu: NO_LIMITATIONS }
      : accessRights && ACCESS_NAMES[accessRights];
  return (
    block("gmd:accessConstraints", text("gmd:otherConstraints", access?.label, access?.eu)) +
    block(
      "gmd:useConstraints",
      text("gmd:otherConstraints", license?.title ?? licenseLabel({ license }), license?.url) +
        text("gmd:otherConstraints", rights),
    )
  );
}

export function distributionInfo(document: DatasetDocument): string {
  const { distributions, landingPage, identifiers } = document;
  const formats = each(formatLabels(document), (name) =>
    object("gmd:distributionFormat", "gmd:MD_Format", text("gmd:name", name) + nil("gmd:version")),
  );
  const doi = firstDoi(identifiers);
  const isPageNamed =
    distributions.some((file) => addressOf(file) === landingPage) ||
    (doi !== undefined && doi === firstDoi([landingPage ?? ""]));
  const links = landingPage && !isPageNamed ? [...distributions, { accessUrl: landingPage }] : distributions;
  return object(
    "gmd:distributionInfo",
    "gmd:MD_Distribution",
    formats +
      each(distributions, (file) => distributor(file, landingPage)) +
      each(links, (file) => transferOptions("gmd:transferOptions", file, landingPage)),
  );
}

const addressOf = (file: Distribution): string | undefined =>
  file.downloadUrl ?? file.accessUrl ?? file.service?.endpointUrl;

/** Constraints are the whole dataset's. Only a distributor can set terms for one file. */
function distributor(file: Distribution, landingPage: string | undefined): string {
  const terms = text("gmd:orderingInstructions", statementsOf(file).join("\n") || undefined);
  if (!terms) return "";
  return object(
    "gmd:distributor",
    "gmd:MD_Distributor",
    nil("gmd:distributorContact") +
      object("gmd:distributionOrderProcess", "gmd:MD_StandardOrderProcess", terms) +
      transferOptions("gmd:distributorTransferOptions", file, landingPage),
  );
}

function transferOptions(name: string, file: Distribution, landingPage: string | undefined): string {
  const address = addressOf(file);
  const purpose = file.downloadUrl ? "download" : address === landingPage ? "information" : "offlineAccess";
  const service = file.downloadUrl ? undefined : serviceProtocol(file);
  const details =
    text("gmd:protocol", service ?? (file.downloadUrl ? fileProtocol(file) : "WWW:LINK-1.0-http--link")) +
    text("gmd:name", file.title) +
    text("gmd:description", file.description) +
    code("gmd:function", "gmd:CI_OnLineFunctionCode", service ? undefined : purpose);
  const megabytes = file.byteSize ? decimal(file.byteSize / 1e6) : "";
  const link = address
    ? onlineResource("gmd:onLine", address, details)
    : object("gmd:offLine", "gmd:MD_Medium", text("gmd:mediumNote", offLineNote(file)));
  return object(
    name,
    "gmd:MD_DigitalTransferOptions",
    object("gmd:transferSize", "gco:Real", megabytes) + link,
  );
}

const offLineNote = ({ title, description }: Distribution): string | undefined =>
  [title, description].filter(Boolean).join("\n\n") || undefined;

/** A format cannot be tied to a link, so the protocol names it, as GeoNetwork's do. */
const fileProtocol = (file: Distribution): string =>
  file.mediaType
    ? `WWW:DOWNLOAD:${file.mediaType}`
    : (formatLabel(file) ?? "WWW:DOWNLOAD-1.0-http--download");

function serviceProtocol(file: Distribution): string | undefined {
  const format = formatLabel(file) ?? "";
  if (/^W(?:MT?|F|C)S$/.test(format)) return `OGC:${format}`;
  if (/arcgis|esri rest/i.test(format)) return "ESRI:REST";
  return file.service?.type ?? (/^(?:OGC API|OPeNDAP)/i.test(format) ? format : undefined);
}
