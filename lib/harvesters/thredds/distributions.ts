import type { DistributionDraft } from "@/lib/model/dataset/dataset";
import type { XmlElement } from "@/lib/xml/element";
import { resolveUrl } from "../shared/urls";
import { serviceBehind } from "../shared/xml/endpoints";
import { nameOf } from "./grain";
import { describersOf, type Holding, type Node, settingOf } from "./holding";

/** One way to a node's data. */
export interface Access {
  /** In lower case, since servers differ. */
  type: string;
  service: XmlElement;
  url: string;
  dataFormat: string | undefined;
}

/** These describe the data, or lead to another entry. */
const NO_DATA = ["iso", "ncml", "uddc", "resolver", "catalog"];

export function accessesOf(node: Node, { services, catalog }: Holding): Access[] {
  const describers = describersOf(node);
  const known = services.flatMap((service) => [service, ...service.all("service")]);
  return [node.element, ...node.element.all("access")].flatMap((way) => {
    const path = way.attribute("urlPath");
    const name = settingOf([way, ...describers], "serviceName");
    const named = known.find((service) => service.attribute("name") === name);
    if (!path || !named) return [];
    return (named.one("service") ? named.all("service") : [named]).flatMap((service) => {
      const address = `${service.attribute("base") ?? ""}${path}${service.attribute("suffix") ?? ""}`;
      const url = resolveUrl(address.replaceAll("#", "%23"), catalog);
      const type = service.attribute("serviceType")?.toLowerCase() ?? "";
      return url ? { type, service, url, dataFormat: settingOf([way, ...describers], "dataFormat") } : [];
    });
  });
}

/** Every way to the node's data, or for one file among many the plainest. */
export function distributionsOf(node: Node, holding: Holding, wanted: "all" | "one"): DistributionDraft[] {
  const ways = accessesOf(node, holding).filter(({ type }) => !NO_DATA.includes(type));
  const plainest = ways.find(({ type }) => type === "httpserver") ?? ways[0];
  return ways.filter((way) => wanted === "all" || way === plainest).map((way) => distributionOf(way, node));
}

function distributionOf({ type, service, url, dataFormat }: Access, { element }: Node): DistributionDraft {
  const title = nameOf(element);
  const format = service.attribute("serviceType");
  switch (type) {
    case "httpserver":
    case "http":
    case "ftp": {
      const [size, units] = [element.text("dataSize"), element.one("dataSize")?.attribute("units")];
      // In larger units a size is rounded.
      const isExact = units?.toLowerCase() === "bytes";
      return {
        title,
        downloadUrl: url,
        format: dataFormat ?? /\.(\w{2,5})$/.exec(url)?.[1]?.toUpperCase(),
        byteSize: isExact ? Number(size) : undefined,
        modified: element
          .all("date")
          .find((date) => date.attribute("type") === "modified")
          ?.text(),
        extras: size && !isExact ? { size: `${size} ${units ?? ""}` } : undefined,
      };
    }
    case "opendap":
    case "dods":
      return { title, accessUrl: `${url}.html`, format: "OPeNDAP", service: serviceBehind(url, "OPeNDAP") };
    case "wms":
    case "wcs": {
      const name = type.toUpperCase();
      const accessUrl = `${url}?service=${name}&version=${type === "wms" ? "1.3.0" : "1.0.0"}&request=GetCapabilities`;
      return { title, accessUrl, format: name, service: serviceBehind(accessUrl, name) };
    }
    default: {
      const accessUrl = type === "netcdfsubset" ? `${url}/dataset.html` : url;
      return { title, accessUrl, format, service: { type: format, endpointUrl: url } };
    }
  }
}
