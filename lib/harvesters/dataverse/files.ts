import type { DistributionDraft } from "@/lib/model/dataset/dataset";
import { asDay } from "../shared/date-windows";
import { formatOfFile } from "../shared/dcat-terms";
import { asNumber, asObject, asText, asTexts, type JsonObject, requireBlank } from "../shared/loose-json";

/** One file's distributions. Dataverse turns a table into TSV, and its size and checksum are the original's. */
export function distributionsOf(file: JsonObject, site: string, hasGuestbook: boolean): DistributionDraft[] {
  const data = asObject(file.dataFile);
  const id = asText(data.id) ?? requireBlank(file, "files", "distribution");
  if (!id) return [];

  const opens = asText(asObject(data.embargo).dateAvailable);
  const closes = asText(asObject(data.retention).dateUnavailable);
  const today = asDay(Date.now());
  const isRestricted = file.restricted === true || (opens !== undefined && opens > today);
  const accessRights = closes && closes < today ? "non-public" : isRestricted ? "restricted" : "public";

  const download = `${site}/api/access/datafile/${id}`;
  const named = (name: string | undefined, query = ""): DistributionDraft => ({
    title: asTexts([file.directoryLabel, name]).join("/"),
    description: asText(file.description ?? data.description),
    format: formatOfFile(name),
    // A guestbook must be signed on the file's page.
    downloadUrl: accessRights === "public" && !hasGuestbook ? download + query : undefined,
    accessUrl: `${site}/file.xhtml?fileId=${id}`,
    accessRights,
    issued: asText(data.publicationDate),
    extras: {
      persistentId: asText(data.persistentId),
      categories: asTexts(file.categories).join(", "),
      embargoedUntil: opens,
      availableUntil: closes,
    },
  });
  const { type = "MD5", value = data.md5 } = asObject(data.checksum);
  const checksum = { algorithm: asText(type), value: asText(value) };
  const stored = { ...named(asText(file.label ?? data.filename)), id, mediaType: asText(data.contentType) };

  const originalType = asText(data.originalFileFormat);
  if (!originalType) return [{ ...stored, byteSize: asNumber(data.filesize), checksum }];
  const columns = accessRights === "public" && {
    describedBy: `${download}/metadata/ddi`,
    describedByType: "application/xml",
  };
  const originalName = asText(data.originalFileName) ?? asText(file.label)?.replace(/\.tab$/, "");
  return [
    {
      ...named(originalName, "?format=original"),
      ...columns,
      id: `${id}-original`,
      mediaType: originalType,
      byteSize: asNumber(data.originalFileSize),
      checksum,
    },
    { ...stored, ...columns, format: "TSV" },
  ];
}
