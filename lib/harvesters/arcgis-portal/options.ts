import { z } from "zod";

/** The types of item that hold data. Web maps, apps and documents do not. */
const DATA_TYPES = [
  "Feature Service",
  "Map Service",
  "Image Service",
  "Scene Service",
  "Vector Tile Service",
  "Stream Service",
  "OGCFeatureServer",
  "WMS",
  "WMTS",
  "WFS",
  "WCS",
  "CSV",
  "CSV Collection",
  "Microsoft Excel",
  "GeoJson",
  "GeoPackage",
  "Shapefile",
  "File Geodatabase",
  "KML",
  "KML Collection",
];

export const PortalOptions = z.object({
  types: z
    .array(
      z
        .string()
        .trim()
        .regex(/^[^"\\]+$/, "Write a type's name without quotes"),
    )
    .min(1)
    .default(DATA_TYPES)
    .meta({ title: "Types of item", description: "As ArcGIS names them, such as Feature Service or PDF." }),
  restricted: z.boolean().default(false).meta({
    title: "Keep items that are not public",
    description: "Those that a token in the credentials can see. Their descriptions are then published here.",
  }),
});
export type PortalOptions = z.infer<typeof PortalOptions>;
