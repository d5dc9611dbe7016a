import { message } from "@/lib/messages/message";
import type { DatasetDraft, DistributionDraft, Reference, TermsDraft } from "@/lib/model/dataset/dataset";
import { findAccessRights } from "@/lib/vocabulary/access-rights";
import type { Skip, Source } from "../harvester";
import { dataciteJsonToDataset } from "../shared/datacite/from-json";
import { isWantedType } from "../shared/datacite/resource-types";
import { formatOfFile } from "../shared/dcat-terms";
import { extrasOf } from "../shared/extras";
import {
  asNumber,
  asObject,
  asObjects,
  asText,
  asTexts,
  type JsonObject,
  requireBlank,
  requireObjects,
} from "../shared/loose-json";
import { asDatacite, inWords } from "./as-datacite";
import { asNative } from "./legacy-shape";
import type { InvenioOptions } from "./search";

export function toDataset(raw: JsonObject, { url, options }: Source<InvenioOptions>): DatasetDraft | Skip {
  const { origin } = new URL(url);
  const record = asNative(raw);
  const [metadata, access] = [asObject(record.metadata), asObject(record.access)];
  const type = asText(asObject(metadata.resource_type).id);
  if (type && !isWantedType(type, options) && !isWantedType(type.replace(/-.*/, ""), options))
    return { skip: message("harvesters.invenio.otherType", { type }) };
  // A token reveals restricted records, and the names of restricted files.
  if (access.record === "restricted") return { skip: message("harvesters.invenio.notPublic") };
  const files = access.files === "restricted" ? [] : filesOf(record, origin);

  const draft = dataciteJsonToDataset(asDatacite(record));
  const embargo = asObject(access.embargo);
  return {
    ...draft,
    ...termsOf(metadata),
    accessRights: findAccessRights(asText(access.status)),
    distributions: [...files, ...(draft.distributions ?? [])],
    groups: communitiesOf(record, origin),
    thumbnails: [{ url: asText(asObject(asObject(record.links).thumbnails)["250"]) }],
    extras: {
      ...extrasOf(asObject(record.custom_fields), new Set()),
      ...draft.extras,
      references: asTexts(asObjects(metadata.references).map(({ reference }) => reference)).join("\n"),
      embargoedUntil: embargo.active === false ? undefined : asText(embargo.until),
    },
  };
}

/** Several licences are for different parts, so none is the whole's. A depositor's own has no id, and says its terms. */
function termsOf({ rights, copyright }: JsonObject): TermsDraft {
  const licences = asObjects(rights).map(({ id, title, link, props, description }) => ({
    id: asText(id),
    title: inWords(title),
    url: asText(link ?? asObject(props).url),
    terms: id ? undefined : inWords(description),
  }));
  const named = licences.length > 1 ? licences.map(({ title, url }) => asTexts([title, url]).join(": ")) : [];
  return {
    license: licences.length === 1 ? licences[0] : undefined,
    rights: asTexts([...named, ...licences.map(({ terms }) => terms), copyright]).join("\n\n"),
  };
}

function filesOf({ id, files }: JsonObject, origin: string): DistributionDraft[] {
  return requireObjects(Object.values(asObject(asObject(files).entries)), "files")
    .map((file) => {
      const key = asText(file.key) ?? requireBlank(file, "files", "distribution") ?? "";
      const [algorithm, value] = asText(file.checksum)?.split(":") ?? [];
      // The record's own links leave spaces and "#" as they are.
      const path = key.split("/").map(encodeURIComponent).join("/");
      return {
        id: asText(file.id),
        title: key,
        downloadUrl: key && `${origin}/api/records/${asText(id)}/files/${path}/content`,
        format: formatOfFile(key),
        mediaType: asText(file.mimetype),
        byteSize: asNumber(file.size),
        checksum: { algorithm, value },
      };
    })
    .sort((one, other) => (one.title < other.title ? -1 : 1));
}

export function communitiesOf({ parent }: JsonObject, origin: string): Reference[] {
  return asObjects(asObject(asObject(parent).communities).entries)
    .filter(({ slug, access }) => asText(slug) && asObject(access).visibility !== "restricted")
    .map(({ slug, metadata }) => ({
      id: asText(slug),
      title: asText(asObject(metadata).title),
      url: `${origin}/communities/${asText(slug)}`,
    }));
}
