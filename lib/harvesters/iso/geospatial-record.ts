import { z } from "zod";
import { message } from "@/lib/messages/message";
import type { DatasetDraft } from "@/lib/model/dataset/dataset";
import { RecordError } from "@/lib/model/errors";
import type { XmlElement } from "@/lib/xml/element";
import type { Skip } from "../harvester";
import { dublinCoreToDataset } from "../shared/xml/dublin-core";
import { fgdcIdentifier, fgdcToDataset } from "./fgdc-to-dataset";
import { isoIdentifier, isoScopes, isoToDataset } from "./iso-to-dataset";
import { value } from "./values";

export const KeptTypes = z
  .array(z.string().trim().min(1))
  .min(1)
  .default(["dataset", "series", "service"])
  .meta({
    title: "Types to keep",
    description:
      "The ISO scopes or Dublin Core types to harvest. Add others, such as nonGeographicDataset, for more.",
  });

/** A record in one of the standards that geospatial catalogs use, behind one face. */
export interface GeospatialRecord {
  identifier(): string | undefined;
  title(): string | undefined;
  /** Empty where the record does not say what it describes. */
  types(): string[];
  toDataset(): DatasetDraft;
}

/** Recognises a record by its root, whatever was asked for: one page can mix them. */
export function recognise(root: XmlElement): GeospatialRecord | undefined {
  const iso = root.one("seriesMetadata/*") ?? root;
  if (/M[DI]_Metadata$/.test(iso.name) || iso.attribute("isoType")?.endsWith("MD_Metadata")) {
    return {
      identifier: () => isoIdentifier(iso),
      title: () => value(iso, "identificationInfo/*/citation/*/title"),
      types: () => isoScopes(iso),
      toDataset: () => isoToDataset(iso),
    };
  }
  if (root.name === "metadata" && root.one("idinfo")) {
    return {
      identifier: () => fgdcIdentifier(root),
      title: () => root.text("idinfo/citation/citeinfo/title"),
      types: () => [],
      toDataset: () => fgdcToDataset(root),
    };
  }
  if (/^(?:Summary|Brief)?Record$/.test(root.name)) {
    return {
      identifier: () => root.text("identifier"),
      title: () => root.text("title"),
      types: () => root.texts("type").map((type) => type.replace(/^https?:.*[/#]/, "")),
      toDataset: () => dublinCoreToDataset(root),
    };
  }
  return undefined;
}

export function geospatialToDataset(root: XmlElement, keptTypes: string[]): DatasetDraft | Skip {
  const record = recognise(root);
  if (!record) throw new RecordError(message("harvesters.iso.notARecord", { element: root.name }));

  if (isKept(record, keptTypes)) return record.toDataset();
  return { skip: message("harvesters.iso.otherType", { type: record.types()[0] ?? "dataset" }) };
}

/** A record that does not say what it describes is a dataset. */
export function isKept(record: GeospatialRecord, keptTypes: string[]): boolean {
  const stated = record.types().map((type) => type.toLowerCase());
  return keptTypes.some((type) => (stated.length ? stated : ["dataset"]).includes(type.toLowerCase()));
}
