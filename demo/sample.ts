import type { BoundingBox, Translation } from "@/lib/model/dataset/dataset";
import type { Frequency } from "@/lib/model/repository/frequency";
import type { TableName } from "./tables";

export const LICENCES = {
  by: {
    id: "CC-BY-4.0",
    title: "Creative Commons Attribution 4.0",
    url: "https://creativecommons.org/licenses/by/4.0/",
  },
  zero: {
    id: "CC0-1.0",
    title: "CC0 1.0 Universal",
    url: "https://creativecommons.org/publicdomain/zero/1.0/",
  },
  odbl: {
    id: "ODbL-1.0",
    title: "Open Database License 1.0",
    url: "https://opendatacommons.org/licenses/odbl/1-0/",
  },
};

/** One fictional dataset, before any protocol has shaped it. */
export interface Sample {
  id: string;
  title: string;
  description: string;
  keywords: string[];
  theme?: string;
  /** Defaults to the catalog's own organisation. */
  publisher?: string;
  licence?: keyof typeof LICENCES;
  bbox?: BoundingBox;
  /** First and last day; an open end is left out. */
  period?: [string, string?];
  translations?: Record<string, Translation>;
  doi?: string;
  /** A CSV file that is really served. */
  table?: TableName;
  /** Other files, by extension. They are only linked. */
  formats?: string[];
  /** Something other than a dataset, which a harvest skips. */
  type?: string;
}

/** A sample as its catalog holds it today. */
export interface Published extends Sample {
  issued: string;
  modified: string;
}

/** What happens to a catalog overnight. */
export interface NextDay {
  edited?: Record<string, Partial<Sample>>;
  added?: Sample[];
  removed?: string[];
  outage?: boolean;
}

export interface CatalogPlan {
  slug: string;
  name: string;
  organisation: string;
  protocol: "ckan" | "dcat" | "csw" | "oai-pmh" | "stac" | "ows" | "sdmx";
  frequency: Frequency;
  /** What its samples have unless they say otherwise. */
  defaults: Partial<Sample>;
  samples: Sample[];
  nextDay: NextDay;
}

export function sample(
  id: string,
  title: string,
  description: string,
  keywords: string,
  rest: Partial<Sample> = {},
): Sample {
  return { id, title, description, keywords: keywords ? keywords.split(", ") : [], ...rest };
}

/** Norvane and everything in it is invented. It lies in open sea, so that it borrows nobody's land. */
export const PLACES = {
  norvane: [-19, 49, -12, 55],
  alderhaven: [-13.4, 51.2, -12.9, 51.6],
  brackwater: [-16.2, 50.6, -13, 52.4],
  greyfell: [-17.8, 53, -16.1, 54.3],
  shelf: [-24, 46, -10, 58],
  northAtlantic: [-70, 30, -5, 68],
  arctic: [-180, 66, 180, 90],
  pacific: [160, -25, -150, 5],
  world: [-180, -90, 180, 90],
} satisfies Record<string, BoundingBox>;

/** Both the university and the national survey list this dataset, and search shows it once. */
export const SHARED_DOI = "10.5072/norvane.peat-depth";
