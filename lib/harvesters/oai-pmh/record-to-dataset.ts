import type { DatasetDraft } from "@/lib/model/dataset";
import { RecordError } from "@/lib/model/errors";
import type { XmlElement } from "@/lib/xml/element";
import type { Skip, Source } from "../harvester";
import { recognise } from "../iso/geospatial-record";
import { dublinCoreToDataset } from "../shared/xml/dublin-core";
import { dataciteToDataset } from "./datacite-to-dataset";
import type { OaiOptions } from "./options";

const fold = (type: string): string => type.toLowerCase().replace(/[\s_-]/g, "");

export function recordToDataset(record: XmlElement, { options }: Source<OaiOptions>): DatasetDraft | Skip {
  const metadata = record.one("metadata/*");
  // A skip would withdraw the dataset, and a live header says that it is still there.
  if (!metadata) throw new RecordError("The record is listed but came without metadata.", "metadata");

  const { types, toDataset } = read(metadata);
  if (!options.keepAll) {
    if (types.length === 0) return { skip: 'It has no type; "Keep every record" would keep it' };
    const wanted = options.types.map(fold);
    const isWanted = types.map(fold).some((type) => wanted.some((part) => type.includes(part)));
    if (!isWanted) return { skip: "Its type is not among the types to keep" };
  }
  const dataset = toDataset();
  return dataset.title || types.length ? dataset : { skip: "It is a stub, with neither title nor type" };
}

/** Tells the format from the record, since a prefix's name does not say how it is wrapped. */
function read(metadata: XmlElement): { types: string[]; toDataset(): DatasetDraft } {
  const resource = metadata.name === "resource" ? metadata : metadata.one("payload/resource");
  if (resource) {
    // The free text beside a general type may say anything, as in Software that is "code for a dataset".
    const types = resource
      .all("resourceType")
      .flatMap((type) => [
        type.attribute("resourceTypeGeneral") ?? type.text() ?? [],
        type.attribute("uri") ?? [],
      ]);
    return { types: types.flat(), toDataset: () => dataciteToDataset(resource) };
  }
  const geospatial = recognise(metadata);
  if (geospatial) return { types: geospatial.types(), toDataset: geospatial.toDataset };
  if (!/dc$/i.test(metadata.name) && !metadata.one("title")) {
    throw new RecordError(
      `<${metadata.name}> is not DataCite or Dublin Core. Choose another metadata format.`,
    );
  }
  return { types: metadata.texts("type"), toDataset: () => dublinCoreToDataset(metadata) };
}
