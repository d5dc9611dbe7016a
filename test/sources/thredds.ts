import { escapeXml } from "@/lib/xml/element";
import { ABSTRACT } from "./iso-record";
import { type MockProtocol, type MockRecord, notFound } from "./source";

const PER_CATALOG = 500;

export const catalogXml = (content: string): string => `<?xml version="1.0" encoding="UTF-8"?>
<catalog xmlns="http://www.unidata.ucar.edu/namespaces/thredds/InvCatalog/v1.0" xmlns:xlink="http://www.w3.org/1999/xlink" name="District data server" version="1.2">
<service name="latest" serviceType="Resolver" base=""/>
<service name="all" serviceType="Compound" base="">
<service name="odap" serviceType="OpenDAP" base="/thredds/dodsC/"/><service name="http" serviceType="HTTPServer" base="/thredds/fileServer/"/>
<service name="wms" serviceType="WMS" base="/thredds/wms/"/><service name="iso" serviceType="ISO" base="/thredds/iso/"/>
</service>
${content}
</catalog>`;

export const catalogRef = (href: string, title: string): string =>
  `<catalogRef xlink:href="${href}" xlink:title="${title}" name=""/>`;

export const file = (path: string, modified = "2020-01-01T10:00:00Z"): string =>
  `<dataset name="${path.split("/").at(-1)}" ID="${path}" urlPath="${path}"><dataSize units="Mbytes">1.5</dataSize><date type="modified">${modified}</date></dataset>`;

const collection = ({
  id,
  title,
  modified,
}: MockRecord): string => `<dataset name="${escapeXml(title)}" ID="${id}">
<documentation type="summary">${ABSTRACT}</documentation><keyword>survey</keyword><keyword vocabulary="GCMD">Air Quality</keyword>
<geospatialCoverage><northsouth><start>50</start><size>1</size><units>degrees_north</units></northsouth><eastwest><start>5</start><size>1</size><units>degrees_east</units></eastwest></geospatialCoverage>
<timeCoverage><start>2017-07-14</start><end>2023-12-31</end></timeCoverage>
<dataset name="latest.xml" urlPath="latest.xml"><serviceName>latest</serviceName></dataset>
${file(`${id}/2022.nc`)}${file(`${id}/2023.nc`, modified)}
</dataset>`;

const INHERITED = `<metadata inherited="true"><serviceName>all</serviceName><authority>org.example</authority><dataFormat>NetCDF</dataFormat>
<documentation type="rights">CC BY 4.0</documentation>
<publisher><name>District Survey Office</name><contact email="survey@example.org" url="https://example.org"/></publisher></metadata>`;

/** As version 5 lays out its catalogs. */
export default {
  path: "/thredds/catalog/catalog.xml",
  handler: (catalog) => (url, response) => {
    const { pathname } = url;
    const redirect = (location: string) => response.writeHead(302, { location }).end();
    if (/^\/(?:thredds\/?(?:catalog\.html)?)?$/.test(pathname))
      return redirect("/thredds/catalog/catalog.html");
    if (pathname === "/thredds/catalog.xml") return redirect("/thredds/catalog/catalog.xml");

    const [, name, type] = /^\/thredds\/catalog\/(catalog|surveys-\d+)\.(xml|html)$/.exec(pathname) ?? [];
    if (!name) return notFound(response);
    if (type === "html") return "<html><title>TDS Catalog</title></html>";
    response.setHeader("content-type", "application/xml;charset=UTF-8");
    if (name === "catalog") {
      const parts = Array.from(
        { length: Math.ceil(catalog.records.length / PER_CATALOG) || 1 },
        (_, part) => part,
      );
      return catalogXml(parts.map((part) => catalogRef(`surveys-${part}.xml`, "Surveys")).join("\n"));
    }
    const start = Number(name.slice("surveys-".length)) * PER_CATALOG;
    const records = catalog.send(catalog.records.slice(start, start + PER_CATALOG));
    return catalogXml(
      `<dataset name="Surveys">${INHERITED}\n${records.map(collection).join("\n")}</dataset>`,
    );
  },
} satisfies MockProtocol;
