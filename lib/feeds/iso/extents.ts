import type { PublicDataset } from "@/lib/catalog/public-datasets";
import type { Area, BoundingBox, DatasetDocument, Period } from "@/lib/model/dataset/dataset";
import { areasOf, periodsOf } from "../oai/common-parts";
import { GML } from "./schema";
import { decimal, each, identifier, object, text } from "./values";

export function extents({ document, key }: PublicDataset): string {
  const name = document.kind === "service" ? "srv:extent" : "gmd:extent";
  const periods = each(periodsOf(document), (period, index) => temporal(period, `period-${key}-${index}`));
  const contents = areasOf(document).map(geographic);
  // Many clients read only the first extent.
  contents[0] = (contents[0] ?? "") + periods;
  return each(contents, (content) => object(name, "gmd:EX_Extent", content));
}

function geographic({ bbox, place, uri }: Area): string {
  const named = uri || !bbox ? identifier("gmd:geographicIdentifier", place, uri) : "";
  return (
    text("gmd:description", place) +
    object("gmd:geographicElement", "gmd:EX_GeographicBoundingBox", bbox && sides(bbox)) +
    object("gmd:geographicElement", "gmd:EX_GeographicDescription", named)
  );
}

const sides = ([west, south, east, north]: BoundingBox): string =>
  object("gmd:westBoundLongitude", "gco:Decimal", decimal(west)) +
  object("gmd:eastBoundLongitude", "gco:Decimal", decimal(east)) +
  object("gmd:southBoundLatitude", "gco:Decimal", decimal(south)) +
  object("gmd:northBoundLatitude", "gco:Decimal", decimal(north));

function temporal({ start, end }: Period, id: string): string {
  const position = (name: string, date: string | undefined): string =>
    date ? `<${name}>${date}</${name}>` : `<${name} indeterminatePosition="unknown"/>`;
  const positions = position("gml:beginPosition", start) + position("gml:endPosition", end);
  return object(
    "gmd:temporalElement",
    "gmd:EX_TemporalExtent",
    `<gmd:extent><gml:TimePeriod xmlns:gml="${GML}" gml:id="${id}">${positions}</gml:TimePeriod></gmd:extent>`,
  );
}

export function spatialResolutions({ resolution = {} }: DatasetDocument): string {
  const { metres, scale = 0 } = resolution;
  // Validators need read no more than 18 digits.
  const whole = scale >= 1 && scale < 1e18 ? String(Math.round(scale)) : undefined;
  const denominator = object("gmd:denominator", "gco:Integer", whole);
  const resolutions = [
    object("gmd:equivalentScale", "gmd:MD_RepresentativeFraction", denominator),
    metres ? `<gmd:distance><gco:Distance uom="m">${decimal(metres)}</gco:Distance></gmd:distance>` : "",
  ];
  return each(resolutions, (content) => object("gmd:spatialResolution", "gmd:MD_Resolution", content));
}

export const referenceSystems = (document: DatasetDocument): string =>
  each(document.referenceSystems, (system) => {
    const code = text("gmd:code", system, /^https?:/.test(system) ? system : undefined);
    return object(
      "gmd:referenceSystemInfo",
      "gmd:MD_ReferenceSystem",
      object("gmd:referenceSystemIdentifier", "gmd:RS_Identifier", code),
    );
  });
