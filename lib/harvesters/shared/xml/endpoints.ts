import { LRUCache } from "lru-cache";
import { withoutParameters } from "@/lib/http/query";
import type { Service } from "@/lib/model/dataset/dataset";

const REQUEST_PARAMETERS = (
  "service request version acceptVersions sections updateSequence format outputFormat layers styles " +
  "typeName typeNames coverageId bbox crs srs width height transparent tileMatrixSet tileMatrix tileRow tileCol"
).split(" ");

// Every layer of a source, and most records of a catalog, name the same few.
const endpoints = new LRUCache<string, string>({
  max: 100,
  memoMethod: (url) =>
    URL.canParse(url) ? withoutParameters(url, REQUEST_PARAMETERS).href.replace(/#.*/, "") : url,
});

/** An OGC service's address, without what makes it one request. */
export const endpointOf = (url: string | URL): string => endpoints.memo(String(url));

export const asksForCapabilities = (url: string): boolean => /[?&]request=GetCapabilities\b/i.test(url);

/** The service that a link leads into. `format` is the link's own, such as WMS. */
export function serviceBehind(url: string, format: string): Service {
  switch (format) {
    case "ArcGIS REST":
      return { type: "ESRI:REST", endpointUrl: url.replace(/(?<=\/(?:Map|Feature|Image)Server)[/?].*/i, "") };
    case "OGC API":
      return { type: format, endpointUrl: url.replace(/\/collections(?:[/?].*)?$/, "") };
    case "OPeNDAP":
      return { type: format, endpointUrl: url };
    default:
      return {
        type: `OGC:${format}`,
        endpointUrl: endpointOf(url),
        endpointDescription: asksForCapabilities(url) ? url : undefined,
      };
  }
}
