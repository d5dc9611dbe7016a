import type { Reference, Service, TermsDraft } from "@/lib/model/dataset/dataset";
import type { XmlElement } from "@/lib/xml/element";
import { asksForCapabilities, endpointOf } from "../shared/xml/endpoints";
import { isUrl, type Link, readLinks } from "../shared/xml/links";
import { readTerms } from "../shared/xml/terms";
import { anchorOf, value, values } from "./values";

export function linksOf(record: XmlElement, identifications: XmlElement[]): Link[] {
  const offered = record.all("distributionInfo/*").flatMap((distribution) => {
    const formats = distribution.all("distributionFormat/*");
    // A format cannot be matched to a link unless it is the only one.
    const only = formats.length === 1 ? formats[0] : undefined;
    const format = value(only, "name") ?? value(only, "formatSpecificationCitation/*/title");
    return [
      ...distribution.all("transferOptions/*/onLine/*").map((online) => linkOf(online, format)),
      ...distribution.all("distributor/*").flatMap((distributor) => {
        const own = values(distributor, "distributorFormat/*/name");
        const links = distributor.all("distributorTransferOptions/*/onLine/*");
        return links.map((online) => linkOf(online, own.length === 1 ? own[0] : format));
      }),
    ];
  });
  const others = identifications.flatMap((each) => [
    ...each.all("containsOperations/*/connectPoint/*"),
    ...each.all("citation/*/onlineResource/*"),
  ]);
  return [...offered, ...others.map((online) => linkOf(online))];
}

/** By address. Ordering instructions are a file's terms if they name some, or if there is nobody to order from. */
export function termsOfFiles(record: XmlElement): Map<string | undefined, TermsDraft> {
  return new Map(
    record.all("distributionInfo/*/distributor/*").flatMap((distributor) => {
      const lines = values(distributor, "distributionOrderProcess/*/orderingInstructions").flatMap((text) =>
        text.split("\n"),
      );
      if (lines.length === 0) return [];
      const terms = readTerms(lines.map((text) => ({ text })));
      if (!terms.license && !terms.accessRights && distributor.one("distributorContact/*")) return [];
      return values(distributor, "distributorTransferOptions/*/onLine/*/linkage").map(
        (url) => [url, terms] as const,
      );
    }),
  );
}

function linkOf(online: XmlElement, format?: string): Link {
  return {
    url: value(online, "linkage"),
    title: value(online, "name"),
    description: value(online, "description"),
    protocol: [value(online, "protocol"), ...online.all("protocol").map(anchorOf)].join(" "),
    purpose: value(online, "function"),
    format,
  };
}

export function overviewsOf(identification: XmlElement): Reference[] {
  return identification.all("graphicOverview/*").map((graphic) => ({
    url: value(graphic, "linkage/*/linkage") ?? value(graphic, "fileName"),
    title: value(graphic, "fileDescription"),
  }));
}

/** INSPIRE's records leave the operations out, and give the service's address among the links. */
export function serviceOf(identification: XmlElement, links: Link[]): Service {
  const operations = values(identification, "containsOperations/*/connectPoint/*/linkage");
  const addresses = [...operations, ...links.filter(leadsToService).map(({ url }) => url)].filter(isUrl);
  const [first] = addresses;
  return {
    type: value(identification, "serviceType"),
    // A feed's parameters are part of its address.
    endpointUrl: first && /[?&](?:service=|request=|$)/i.test(first) ? endpointOf(first) : first,
    endpointDescription: addresses.find(asksForCapabilities),
  };
}

function leadsToService(link: Link): boolean {
  const { url = "", protocol, description } = link;
  const isNamedSo = /\batom\b|OGC:CSW|^access ?point\b/i.test(`${description} ${protocol}`);
  return isNamedSo || asksForCapabilities(url) || readLinks([link]).distributions[0]?.service !== undefined;
}
