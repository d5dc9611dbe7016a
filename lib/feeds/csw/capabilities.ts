import { message } from "@/lib/messages/message";
import type { SiteSettings } from "@/lib/model/site/site";
import { siteSettings } from "@/lib/site/settings";
import { publicUrl } from "../identity";
import { XSI } from "../oai/dublin-core";
import type { PathScope } from "../parameters";
import { element, xmlText } from "../xml";
import { QUERYABLES } from "./conditions";
import { CswException } from "./exception";
import { CSW, GMD, PREFIXES, VERSION } from "./namespaces";
import { OWN_RECORD } from "./own-record";
import { MOST_RECORDS, TYPE_NAMES, typeNamesIn } from "./records";
import type { CswRequest } from "./request";

const XML_SCHEMA = "http://www.w3.org/XML/Schema";
const INSPIRE = "http://inspire.ec.europa.eu/schemas";

const DUBLIN_CORE: Record<string, string> = {
  AnyText: "csw:AnyText",
  Abstract: "dct:abstract",
  Modified: "dct:modified",
  BoundingBox: "ows:BoundingBox",
  ...Object.fromEntries(
    "Identifier Title Subject Type Format Creator Publisher Language"
      .split(" ")
      .map((name) => [name, `dc:${name.toLowerCase()}`]),
  ),
};
const INSPIRE_ONLY = /^(?:Degree|Lineage|ResponsiblePartyRole|\w+Constraints|Condition|Specification)/;

const text = (name: string, value: string | null): string => (value ? element(name, xmlText(value)) : "");

const domains = (kind: "ows:Parameter" | "ows:Constraint", lists: Record<string, string[]>): string =>
  Object.entries(lists)
    .map(([name, values]) =>
      element(kind, values.map((value) => text("ows:Value", value)).join(""), { name }),
    )
    .join("");

export async function getCapabilities(request: CswRequest, { baseUrl }: PathScope): Promise<string> {
  const versions = request.list("AcceptVersions");
  if (versions.length > 0 && !versions.includes(VERSION)) {
    const words = message("feeds.csw.notAChoice", { name: "AcceptVersions", choices: [VERSION] });
    throw new CswException("VersionNegotiationFailed", "AcceptVersions", words);
  }
  const site = await siteSettings();
  const asked = request.list("Sections");
  const sections = Object.entries({
    ServiceIdentification: identification(site),
    ServiceProvider: provider(site),
    OperationsMetadata: operations(baseUrl) + inspire(baseUrl),
  }).filter(([name]) => asked.length === 0 || asked.includes("All") || asked.includes(name));

  const content = sections.map(([name, markup]) => element(`ows:${name}`, markup));
  return element("csw:Capabilities", [...content, FILTER_CAPABILITIES].join("\n"), {
    ...PREFIXES,
    "xmlns:gmd": GMD,
    "xmlns:gml": "http://www.opengis.net/gml",
    "xmlns:inspire_common": `${INSPIRE}/common/1.0`,
    "xmlns:inspire_ds": `${INSPIRE}/inspire_ds/1.0`,
    "xmlns:ogc": "http://www.opengis.net/ogc",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
    "xmlns:xsi": XSI,
    version: VERSION,
  });
}

const identification = ({ catalogTitle, catalogDescription }: SiteSettings): string =>
  text("ows:Title", catalogTitle) +
  text("ows:Abstract", catalogDescription) +
  text("ows:ServiceType", "CSW") +
  text("ows:ServiceTypeVersion", VERSION);

function provider({ publisherName, contactEmail }: SiteSettings): string {
  const address = element("ows:Address", text("ows:ElectronicMailAddress", contactEmail));
  return (
    text("ows:ProviderName", publisherName) +
    element("ows:ProviderSite", "", { "xlink:href": publicUrl("/") }) +
    element("ows:ServiceContact", element("ows:ContactInfo", address))
  );
}

function operations(baseUrl: string): string {
  const methods = ["ows:Get", "ows:Post"].map((method) => element(method, "", { "xlink:href": baseUrl }));
  const operation = (name: string, parameters: Record<string, string[]>, constraints = {}): string =>
    element(
      "ows:Operation",
      element("ows:DCP", element("ows:HTTP", methods.join(""))) +
        domains("ows:Parameter", parameters) +
        domains("ows:Constraint", constraints),
      { name },
    );
  const outputFormat = ["application/xml"];
  const formats = { outputFormat, outputSchema: [CSW, GMD], ElementSetName: ["brief", "summary", "full"] };

  return [
    operation("GetCapabilities", {
      sections: ["ServiceIdentification", "ServiceProvider", "OperationsMetadata", "Filter_Capabilities"],
    }),
    operation("DescribeRecord", { typeName: TYPE_NAMES, outputFormat, schemaLanguage: [XML_SCHEMA] }),
    operation(
      "GetRecords",
      {
        ...formats,
        typeNames: TYPE_NAMES,
        resultType: ["hits", "results"],
        CONSTRAINTLANGUAGE: ["FILTER", "CQL_TEXT"],
      },
      {
        SupportedDublinCoreQueryables: Object.values(DUBLIN_CORE),
        SupportedISOQueryables: QUERYABLES.filter((name) => !INSPIRE_ONLY.test(name)),
        AdditionalQueryables: QUERYABLES.filter((name) => INSPIRE_ONLY.test(name)),
      },
    ),
    operation("GetRecordById", formats),
    domains("ows:Parameter", { service: ["CSW"], version: [VERSION] }),
    domains("ows:Constraint", {
      IsoProfiles: [GMD],
      PostEncoding: ["XML"],
      MaxRecordDefault: [`${MOST_RECORDS}`],
    }),
  ].join("\n");
}

function inspire(baseUrl: string): string {
  const common = (name: string, content: string): string => element(`inspire_common:${name}`, content);
  const english = common("Language", "eng");
  const record = new URLSearchParams({
    service: "CSW",
    version: VERSION,
    request: "GetRecordById",
    id: OWN_RECORD,
    outputSchema: GMD,
    elementSetName: "full",
  });
  const link =
    common("URL", xmlText(`${baseUrl}?${record}`)) +
    common("MediaType", "application/vnd.ogc.csw.GetRecordByIdResponse_xml");
  return element(
    "inspire_ds:ExtendedCapabilities",
    common("MetadataUrl", link) +
      common("SupportedLanguages", common("DefaultLanguage", english)) +
      common("ResponseLanguage", english),
  );
}

const each = (names: string, write: (name: string) => string): string => names.split(" ").map(write).join("");

const FILTER_CAPABILITIES = `<ogc:Filter_Capabilities><ogc:Spatial_Capabilities>
<ogc:GeometryOperands><ogc:GeometryOperand>gml:Envelope</ogc:GeometryOperand></ogc:GeometryOperands>
<ogc:SpatialOperators>${each("BBOX Intersects Disjoint", (name) => element("ogc:SpatialOperator", "", { name }))}</ogc:SpatialOperators>
</ogc:Spatial_Capabilities><ogc:Scalar_Capabilities><ogc:LogicalOperators/><ogc:ComparisonOperators>${each(
  "EqualTo NotEqualTo LessThan LessThanEqualTo GreaterThan GreaterThanEqualTo Between Like NullCheck",
  (name) => text("ogc:ComparisonOperator", name),
)}</ogc:ComparisonOperators></ogc:Scalar_Capabilities>
<ogc:Id_Capabilities><ogc:EID/><ogc:FID/></ogc:Id_Capabilities></ogc:Filter_Capabilities>`;

const SCHEMAS: Record<string, [namespace: string, location: string]> = {
  "csw:Record": [CSW, "http://schemas.opengis.net/csw/2.0.2/record.xsd"],
  "gmd:MD_Metadata": [GMD, "http://schemas.opengis.net/iso/19139/20070417/gmd/gmd.xsd"],
};

/** Both types are the standards' own, so each schema only includes the official one. */
export function describeRecord(request: CswRequest): string {
  const asked = typeNamesIn(request, "TypeName");
  const components = Object.entries(SCHEMAS)
    .filter(([type]) => asked.length === 0 || asked.includes(type))
    .map(([, [targetNamespace, schemaLocation]]) => {
      const schema = element("xs:schema", element("xs:include", "", { schemaLocation }), {
        "xmlns:xs": "http://www.w3.org/2001/XMLSchema",
        targetNamespace,
      });
      return element("csw:SchemaComponent", schema, { targetNamespace, schemaLanguage: XML_SCHEMA });
    });
  return element("csw:DescribeRecordResponse", components.join("\n"), PREFIXES);
}
