import { message } from "@/lib/messages/message";
import type { DatasetDraft } from "@/lib/model/dataset/dataset";
import { RecordError } from "@/lib/model/errors";
import type { XmlElement } from "@/lib/xml/element";
import type { Skip, Source } from "../harvester";
import { recognise } from "../iso/geospatial-record";
import { dataciteToDataset, dataciteTypes } from "../shared/datacite/to-dataset";
import { dublinCoreToDataset } from "../shared/xml/dublin-core";
import { dcatToDataset } from "./dcat-to-dataset";
import type { OaiOptions } from "./options";

const fold = (type: string): string => type.toLowerCase().replace(/[\s_-]/g, "");

/** Types are kept by a part of their name, and "service" is also a part of "Civil service report". */
const inFull = (type: string): string => (/^(?:\S+\/)?service$/i.test(type) ? "data service" : type);

export function recordToDataset(
  record: XmlElement,
  { url, options }: Source<OaiOptions>,
): DatasetDraft | Skip {
  const metadata = record.one("metadata/*");
  // A skip would withdraw the dataset, and a live header says that it is still there.
  if (!metadata) throw new RecordError(message("harvesters.oai.noMetadata"), "metadata");

  const { types, toDataset } = read(metadata, url);
  if (!options.keepAll) {
    if (types.length === 0) return { skip: message("harvesters.oai.noType") };
    const wanted = options.types.map(fold);
    const isWanted = types
      .map(inFull)
      .map(fold)
      .some((type) => wanted.some((part) => type.includes(part)));
    if (!isWanted) return { skip: message("harvesters.oai.otherType") };
  }
  const dataset = toDataset();
  return dataset.title || types.length ? dataset : { skip: message("harvesters.oai.stub") };
}

/** Tells the format from the record, since a prefix's name does not say how it is wrapped. */
function read(metadata: XmlElement, url: string): { types: string[]; toDataset(): DatasetDraft } {
  const dcat = metadata.name === "RDF" && dcatToDataset(metadata, url);
  if (dcat) return { types: [dcat.kind === "service" ? "service" : "dataset"], toDataset: () => dcat };
  const resource = metadata.name === "resource" ? metadata : metadata.one("payload/resource");
  if (resource) return { types: dataciteTypes(resource), toDataset: () => dataciteToDataset(resource) };
  const geospatial = recognise(metadata);
  if (geospatial) {
    // Only here is a series one of datasets. In a library it is one of papers.
    const types = geospatial.types().map((type) => (type === "series" ? "dataset series" : type));
    return { types, toDataset: geospatial.toDataset };
  }
  if (!/dc$/i.test(metadata.name) && !metadata.one("title")) {
    throw new RecordError(message("harvesters.oai.otherFormat", { element: metadata.name }));
  }
  return { types: metadata.texts("type"), toDataset: () => dublinCoreToDataset(metadata) };
}
