import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { type BoundingBox, type Distribution, kindOf, type Relation } from "@/lib/model/dataset/dataset";
import type { ElementSet } from "../iso/records";
import { dublinCoreElements } from "../oai/dublin-core";
import { datestamp } from "../oai/verbs";
import { element, xmlText } from "../xml";
import { plainName } from "./namespaces";

const ROOTS = { brief: "csw:BriefRecord", summary: "csw:SummaryRecord", full: "csw:Record" };

/** In the schema's order. */
const ELEMENTS = {
  brief: "dc:identifier dc:title dc:type ows:BoundingBox".split(" "),
  summary: `dc:identifier dc:title dc:type dc:subject dc:format dc:relation dct:modified dct:abstract
    ows:BoundingBox`.split(/\s+/),
};

/** With `names`, a full record has only those elements. */
export function cswRecord(
  dataset: PublicDataset,
  relations: Relation[],
  set: ElementSet,
  names: string[],
): string {
  const { id, document, changedAt } = dataset;
  const { service, issued, created, spatial } = document;
  const text = (name: string, value: string | undefined): string =>
    value ? element(name, xmlText(value)) : "";
  // CSW's schema has no way to say a text's language.
  const simple = dublinCoreElements(
    document.translations ? { ...dataset, document: { ...document, translations: undefined } } : dataset,
    relations,
  );

  // Copying an object of this many members costs as much as writing them.
  const elements = Object.assign(simple, {
    // Clients take the first identifier for the record's.
    "dc:identifier": text("dc:identifier", id) + simple["dc:identifier"],
    "dc:type": text("dc:type", kindOf(document)),
    "dc:date": text("dc:date", document.modified),
    "dc:description": "",
    "dct:abstract": text("dct:abstract", document.description),
    "dct:created": text("dct:created", created),
    "dct:issued": text("dct:issued", issued),
    "dct:modified": text("dct:modified", datestamp(changedAt.getTime())),
    "dct:references": [...document.distributions, { accessUrl: service?.endpointUrl, service }]
      .map(linkOf)
      .join(""),
    "ows:BoundingBox": spatial?.bbox ? boxOf(spatial.bbox) : "",
  });
  const all = Object.keys(elements).filter((name) => names.length === 0 || names.includes(plainName(name)));
  return element(ROOTS[set], (set === "full" ? all : ELEMENTS[set]).map((name) => elements[name]).join(""));
}

function linkOf({ downloadUrl, accessUrl, format, service }: Distribution): string {
  const url = downloadUrl ?? accessUrl;
  const protocol = /^W[MFC]T?S$/.test(format ?? "") ? `OGC:${format}` : (service?.type ?? "WWW:LINK");
  const scheme = downloadUrl ? "WWW:DOWNLOAD-1.0-http--download" : protocol;
  return url ? element("dct:references", xmlText(url), { scheme }) : "";
}

function boxOf([west, south, east, north]: BoundingBox): string {
  const corners =
    element("ows:LowerCorner", `${south} ${west}`) + element("ows:UpperCorner", `${north} ${east}`);
  return element("ows:BoundingBox", corners, { crs: "urn:ogc:def:crs:EPSG::4326", dimensions: 2 });
}
