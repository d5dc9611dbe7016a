import type { Area, DatasetDraft, Period } from "../../model/dataset/dataset";
import { periodOf } from "../shared/dcat-terms";
import { boxOf } from "../shared/geometry";
import { isObject } from "../shared/loose-json";
import { inSpace, inTime } from "../shared/xml/extents";
import { asUrl, type Fields, itemsOf, textOf } from "./fields";

const BOX_EXTRAS = ["bbox-west-long", "bbox-south-lat", "bbox-east-long", "bbox-north-lat"];

export function spatialOf(fields: Fields): Pick<DatasetDraft, "spatial" | "areas"> {
  const whole = areaOf(fields.take("spatial"));
  const parts = itemsOf(fields.take("spatial_coverage")).map(areaOf);
  const summed = parts.length > 1 ? inSpace(parts).spatial : parts[0];
  let bbox = whole.bbox ?? summed?.bbox;
  if (!bbox && fields.take("bbox-west-long")) bbox = BOX_EXTRAS.map((name) => Number(fields.text(name)));
  return {
    spatial: {
      bbox,
      place: fields.text("spatial_text", "spatial_info") ?? whole.place ?? summed?.place,
      uri: fields.read("spatial_uri", asUrl) ?? summed?.uri,
    },
    areas: parts,
  };
}

function areaOf(value: unknown): Area {
  if (!value) return {};
  if (isObject(value))
    return {
      bbox: boxOf(value.bbox || value.geom || value),
      place: textOf(value.text),
      uri: asUrl(value.uri),
    };
  const bbox = boxOf(value);
  return bbox ? { bbox } : { place: textOf(value) };
}

export function temporalOf(fields: Fields): Pick<DatasetDraft, "temporal" | "periods"> {
  const periods = itemsOf(fields.take("temporal_coverage", "temporals", "temporal")).map(periodIn);
  const all = periods.length > 1 ? inTime(periods) : undefined;
  const { start, end } = all?.temporal ?? periods[0] ?? {};
  return {
    temporal: {
      start:
        fields.text("temporal_start") ??
        start ??
        fields.text("temporal_coverage_from", "temporal-extent-begin"),
      end: fields.text("temporal_end") ?? end ?? fields.text("temporal_coverage_to", "temporal-extent-end"),
    },
    periods: all?.periods,
  };
}

function periodIn(value: unknown): Period {
  if (!isObject(value)) return periodOf(textOf(value)) as Period;
  return { start: textOf(value.start ?? value.start_date), end: textOf(value.end ?? value.end_date) };
}
