import { NAMESPACES } from "@/lib/vocabulary/namespaces";

export const CSW = "http://www.opengis.net/cat/csw/2.0.2";
export const GMD = "http://www.isotc211.org/2005/gmd";
export const OWS = "http://www.opengis.net/ows";
export const VERSION = "2.0.2";

/** GDAL looks for these very prefixes. */
export const PREFIXES = {
  "xmlns:csw": CSW,
  "xmlns:dc": NAMESPACES.dc,
  "xmlns:dct": NAMESPACES.dct,
  "xmlns:ows": OWS,
};

/** Clients leave prefixes undeclared and differ in case, so a name is known by the rest. */
export const plainName = (name: string): string =>
  name
    .trim()
    .replace(/^.*[:}]/, "")
    .toLowerCase();
