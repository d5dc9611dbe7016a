import { escapeXml } from "@/lib/xml/element";
import { ABSTRACT, ISO_NAMESPACES, isoRecord } from "./iso-record";
import { type MockProtocol, type MockRecord, notFound } from "./source";

const NAMESPACES = `xmlns:csw="http://www.opengis.net/cat/csw/2.0.2" xmlns:ows="http://www.opengis.net/ows" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dct="http://purl.org/dc/terms/"`;

export const exceptionReport = (code: string, text: string): string =>
  `<ows:ExceptionReport ${NAMESPACES}><ows:Exception exceptionCode="${code}"><ows:ExceptionText>${text}</ows:ExceptionText></ows:Exception></ows:ExceptionReport>`;

const dublinCoreRecord = ({ id, title, modified }: MockRecord): string =>
  `<csw:Record><dc:identifier>${id}</dc:identifier><dc:title>${escapeXml(title)}</dc:title><dc:type>dataset</dc:type><dct:modified>${modified}</dct:modified><dct:abstract>${ABSTRACT}</dct:abstract></csw:Record>`;

const briefRecord = ({ id, title }: MockRecord): string =>
  `<csw:BriefRecord><dc:identifier>${id}</dc:identifier><dc:title>${escapeXml(title)}</dc:title></csw:BriefRecord>`;

export const searchResults = (records: string[], matched: number, next?: number): string =>
  `<?xml version="1.0" encoding="UTF-8"?>
<csw:GetRecordsResponse ${NAMESPACES} ${ISO_NAMESPACES}><csw:SearchStatus timestamp="${new Date().toISOString()}"/>
<csw:SearchResults numberOfRecordsMatched="${matched}" numberOfRecordsReturned="${records.length}" ${next === undefined ? "" : `nextRecord="${next}"`}>
${records.join("\n")}</csw:SearchResults></csw:GetRecordsResponse>`;

const CAPABILITIES = `<csw:Capabilities ${NAMESPACES} version="2.0.2">
<ows:ServiceIdentification><ows:Title>District geocatalog</ows:Title><ows:ServiceType>CSW</ows:ServiceType></ows:ServiceIdentification>
<ows:OperationsMetadata><ows:Operation name="GetRecords"/></ows:OperationsMetadata></csw:Capabilities>`;

export default {
  path: "/csw",
  handler: (catalog) => (url, response) => {
    if (url.pathname !== "/csw") return notFound(response);
    const query = Object.fromEntries(url.searchParams);
    response.setHeader("content-type", "application/xml");
    if (query.service !== "CSW") return exceptionReport("InvalidParameterValue", "Unknown service");
    if (query.request === "GetCapabilities") return CAPABILITIES;
    const write = (record: MockRecord) =>
      query.outputSchema?.endsWith("gmd") ? isoRecord(record, "") : dublinCoreRecord(record);
    if (query.request === "GetRecordById") {
      const record = catalog.find(query.id ?? "");
      return `<csw:GetRecordByIdResponse ${NAMESPACES} ${ISO_NAMESPACES}>${record ? write(record) : ""}</csw:GetRecordByIdResponse>`;
    }

    const id = /dc:identifier = '(.+?)'/.exec(query.constraint ?? "")?.[1];
    const since = /Modified >= '(.+?)'/g;
    const from =
      [...(query.constraint ?? "").matchAll(since)]
        .map(([, date]) => date!)
        .sort()
        .at(-1) ?? "";
    const until = /Modified < '(.+?)'/.exec(query.constraint ?? "")?.[1];
    const isWithin = ({ modified }: MockRecord) => modified >= from && (!until || modified < until);
    const matches =
      from || until || id
        ? catalog.records.filter((record) => (id ? record.id === id : isWithin(record)))
        : catalog.records;
    const start = Number(query.startPosition ?? 1) - 1;
    const end = start + Math.min(Number(query.maxRecords ?? 10), catalog.pageSize);
    if (end === start) return exceptionReport("InvalidParameterValue", "maxRecords");
    if (end > catalog.searchWindow)
      return exceptionReport("NoApplicableCode", "java.lang.RuntimeException: all shards failed");
    const light = query.elementSetName === "brief";
    const records = catalog.send(matches.slice(start, end), { light }).map(light ? briefRecord : write);
    return searchResults(records, matches.length, end < matches.length ? end + 1 : 0);
  },
} satisfies MockProtocol;
