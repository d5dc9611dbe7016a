import type { PublicDataset } from "@/lib/catalog/public-datasets";
import type { PublicOriginal } from "@/lib/catalog/public-originals";
import { datasetUri } from "../identity";
import { asGmd } from "./as-gmd";
import { correct, givesAway, type RecordParts } from "./corrections";
import { stampOf } from "./generate";
import { UTF_8 } from "./languages";
import { Markup } from "./markup";
import { linkTo, parentIdentifier, type Ties } from "./relations";
import { ORDER } from "./schema";
import { citedDate, each, identifier, nil, object, text } from "./values";

/** The source's own record as one of this catalog's. Undefined where it is no ISO 19139, or cannot go out safely. */
export function passOn(original: PublicOriginal, dataset: PublicDataset, ties: Ties): string | undefined {
  const xml = asGmd(original.text);
  const parts = xml && partsOf(new Markup(xml), dataset);
  if (!parts) return undefined;

  const corrected = new Set([...original.overridden, ...original.masked]);
  const unapproved = corrected.size > 0 ? correct(parts, original, dataset, ties) : [];
  if (!unapproved) return undefined;
  identify(parts, dataset, !corrected.has("identifiers"));
  stamp(parts, dataset, !corrected.has("modified"));
  relink(parts, ties);
  mendLocales(parts);

  const record = parts.metadata.toString();
  return givesAway(record, [...original.replacedTexts, ...unapproved], dataset, ties) ? undefined : record;
}

function partsOf(metadata: Markup, { document }: PublicDataset): RecordParts | undefined {
  const all = metadata.all("identificationInfo/*");
  const isService = document.kind === "service";
  const identification = all.find(({ name }) => name.includes("Service") === isService) ?? all[0];
  const citation = identification?.all("citation/*")[0];
  return identification && citation && { metadata, identification, citation };
}

const textOf = (property: Markup | undefined): string => (property?.value ?? property)?.text ?? "";

/** The source's name for its record joins the dataset's other names, and so does ours. */
function identify({ metadata, citation }: RecordParts, dataset: PublicDataset, mayNameSource: boolean): void {
  const [old] = metadata.replace("fileIdentifier", stampOf(dataset).fileIdentifier, ORDER.metadata);
  const cited = citation.all("identifier/*/code").map(textOf);
  const names = [mayNameSource ? textOf(old) : "", datasetUri(dataset.id)].filter(
    (name) => !cited.includes(name),
  );
  citation.add(
    "identifier",
    each(names, (name) => identifier("gmd:identifier", name)),
    ORDER.citation,
  );
}

/** Readers take the source's stamp for the date of revision where there is none, so it then becomes that. */
function stamp({ metadata, citation }: RecordParts, dataset: PublicDataset, mayDateSource: boolean): void {
  const [old] = metadata.replace("dateStamp", stampOf(dataset).dateStamp, ORDER.metadata);
  const stamped = textOf(old);
  if (!stamped || !mayDateSource) return;
  if (!/["'>](?:revision|lastUpdate)["'<]/.test(citation.all("date").join("")))
    citation.add("date", citedDate("revision", dataset.document.modified), ORDER.citation);

  const note = text("gmd:maintenanceNote", `The source's record is dated ${stamped}.`);
  const maintenance = metadata.all("metadataMaintenance/*")[0];
  if (maintenance) return maintenance.add("maintenanceNote", note, ORDER.maintenance);
  const content = nil("gmd:maintenanceAndUpdateFrequency") + note;
  metadata.replace(
    "metadataMaintenance",
    object("gmd:metadataMaintenance", "gmd:MD_MaintenanceInformation", content),
    ORDER.metadata,
  );
}

/** One locale that names no encoding stops OWSLib, and with it a client's whole page. */
function mendLocales({ metadata }: RecordParts): void {
  for (const locale of metadata.all("locale/PT_Locale")) {
    if (locale.all("characterEncoding/MD_CharacterSetCode").length === 0)
      locale.replace("characterEncoding", UTF_8("gmd:characterEncoding"), ORDER.locale);
  }
}

const LINK_ATTRIBUTE = /\s(?:uuidref|[\w.-]+:href)\s*=\s*(?:"[^"]*"|'[^']*')/g;

/** Records that are public here have other ids than at the source. */
function relink({ metadata, identification }: RecordParts, ties: Ties): void {
  if (ties.parent) metadata.replace("parentIdentifier", parentIdentifier(ties), ORDER.metadata);
  if (!ties.served.some(({ id }) => id)) return;

  const ids = new Map(ties.served.map(({ target, id }) => [target, id]));
  for (const served of identification.all("operatesOn")) {
    const values = ["href", "uuidref"].flatMap((name) => served.attribute(name) ?? []);
    // A target is a whole address, the id within a link to a catalog, or a bare id.
    const names = [
      ...values
        .filter((one) => one.includes("://"))
        .flatMap((url) => [url, ...url.split(/[/?&=#]/).reverse()]),
      ...values,
    ];
    const id = ids.get(names.find((name) => ids.has(name)) ?? "");
    if (id)
      served.startTag = served.startTag
        .replace(LINK_ATTRIBUTE, "")
        .replace(/\/?>$/, (end) => linkTo(id) + end);
  }
}
