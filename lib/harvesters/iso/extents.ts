import type { Area, DatasetDraft, Period } from "@/lib/model/dataset/dataset";
import type { XmlElement } from "@/lib/xml/element";
import { boxOfSides } from "../shared/xml/boxes";
import { inSpace, inTime, paired, referenceSystemOf } from "../shared/xml/extents";
import { anchorOf, value, valueOf } from "./values";

/** Where and when the data is, how fine it is, and in which coordinates. */
export function readExtents(record: XmlElement, identification: XmlElement, places: string[]): DatasetDraft {
  const extents = identification.all("extent/*");
  // What describes only a period is no place.
  const ofPlaces = extents.filter(
    (extent) => extent.one("geographicElement") ?? !extent.one("temporalElement"),
  );
  const descriptions = new Set(ofPlaces.flatMap((extent) => value(extent, "description") ?? []));
  return {
    ...inSpace(extents.flatMap(areasIn), (places.length ? places : [...descriptions]).join("; ")),
    ...inTime(extents.flatMap((extent) => extent.all("temporalElement/*/extent/*")).map(periodOf)),
    resolution: {
      metres: identification.all("spatialResolution/*/distance/*").map(inMetres).find(Boolean),
      scale: Number(value(identification, "spatialResolution/*/equivalentScale/*/denominator")),
      duration: value(identification, "temporalResolution"),
    },
    referenceSystems: record.all("referenceSystemInfo/*/referenceSystemIdentifier/*").map(systemOf),
  };
}

function areasIn(extent: XmlElement): Area[] {
  const boxes = extent.descendants("EX_GeographicBoundingBox").map(boxOfSides);
  const coded = extent
    .all("geographicElement/*/geographicIdentifier/*/code")
    .map((code) => ({ place: valueOf(code), uri: anchorOf(code) }));
  // An extent that has only a period is described too, and that is no place.
  const description = boxes.length + coded.length > 0 ? value(extent, "description") : undefined;
  const isOnePlace = description && coded.length < 2;
  return paired(isOnePlace ? [{ ...coded[0], place: description }] : coded, boxes);
}

function periodOf(period: XmlElement): Period {
  const bound = (side: string): string | undefined =>
    period.text(`${side}Position|timePosition`) ?? period.text(`${side}/*/timePosition`);
  return { start: bound("begin"), end: bound("end") };
}

/** A unit is a word or a link that ends in one. 9001 is EPSG's code for the metre. */
const METRES_IN: [RegExp, number][] = [
  [/(?:^|[^a-z])(?:m|met(?:er|re)s?|9001)\W*$/i, 1],
  [/(?:^|[^a-z])(?:km|kilomet(?:er|re)s?)\W*$/i, 1000],
  [/(?:^|[^a-z])(?:cm|centimet(?:er|re)s?)\W*$/i, 0.01],
  [/(?:^|[^a-z])(?:ft|foot|feet)\W*$/i, 0.3048],
];

/** An angle has no one length, so a resolution in degrees gives none. */
function inMetres(distance: XmlElement): number | undefined {
  const factor = METRES_IN.find(([unit]) => unit.test(distance.attribute("uom") ?? ""))?.[1];
  return factor && Number((Number(distance.text()?.replace(",", ".")) * factor).toPrecision(12));
}

function systemOf(identifier: XmlElement): string | undefined {
  const code = value(identifier, "code") ?? "";
  const isBareEpsg = /^\d+$/.test(code) && /EPSG/i.test(value(identifier, "codeSpace") ?? "");
  return referenceSystemOf(anchorOf(identifier.one("code")) ?? (isBareEpsg ? `EPSG:${code}` : code));
}
