import type { Noise } from "../harvester";

/** GeoNetwork appends its own bookkeeping to each record: popularity, rating and what the caller may do. */
export const GEONETWORK_NOISE: Noise = [
  "MD_Metadata/info",
  "MI_Metadata/info",
  "Record/info",
  "metadata/info",
];

/** A live layer's times move with every reading, and a server counts each change to any of its layers. */
export const OWS_NOISE: Noise = ["Dimension", "Extent", "temporalDomain", "@updateSequence"];

/** The server's own version, and what grows with the data. */
export const ARCGIS_NOISE: Noise = [
  "currentVersion",
  "fullVersion",
  "cimVersion",
  "editingInfo",
  "timeExtent",
  "serverGens",
  "size",
];

/** What moves with every observation. */
export const SENSOR_NOISE: Noise = [
  "phenomenonTime",
  "resultTime",
  "observedArea",
  /@iot\.(?:count|nextLink)$/,
];

/** A collection's counts of its items. */
export const OGC_NOISE: Noise = ["numberMatched", "numberReturned", "itemCount", "stats:items"];

/**
 * The bookkeeping and counters of CKAN and its extensions, which change while the dataset does not. Each is named
 * in full, since a publisher's own `harvest_year` or `interviews` is data.
 */
export const VOLATILE = new RegExp(
  `^(?:${[
    "harvest_(?:object|source|job)_(?:id|title|url|reference)",
    "harvest_(?:harvester_version|timestamp|last_updated)",
    "source_hash",
    "revision_(?:id|timestamp)",
    "num_(?:resources|tags|followers|views|downloads)",
    "tracking_summary",
    "ratings_(?:average|count)",
    "qa|openness_score|archiver|indexed_ts",
    "last_(?:harvested|indexed)",
    "metadata[-_](?:date|created|modified)",
    "(?:total|recent|page)_?(?:views|downloads)",
    "(?:views|downloads)(?:_total|_recent)?",
    "(?:view|download)s?_count",
  ].join("|")})$`,
  "i",
);
