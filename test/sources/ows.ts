import { escapeXml } from "@/lib/xml/element";
import { ABSTRACT } from "./iso-record";
import { type MockProtocol, type MockRecord, notFound } from "./source";

type Named = Pick<MockRecord, "id" | "title">;

export const NOT_OFFERED = `<ServiceExceptionReport><ServiceException code="InvalidParameterValue">No such service</ServiceException></ServiceExceptionReport>`;

const layer = ({ id, title }: Named): string => `<Layer queryable="1">
<Name>${id}</Name><Title>${escapeXml(title)}</Title><Abstract>${ABSTRACT}</Abstract>
<KeywordList><Keyword>survey</Keyword><Keyword>district</Keyword><Keyword>planning</Keyword></KeywordList>
<CRS>EPSG:4326</CRS><CRS>CRS:84</CRS>
<EX_GeographicBoundingBox><westBoundLongitude>5</westBoundLongitude><eastBoundLongitude>6</eastBoundLongitude><southBoundLatitude>50</southBoundLatitude><northBoundLatitude>51</northBoundLatitude></EX_GeographicBoundingBox>
<BoundingBox CRS="CRS:84" minx="5" miny="50" maxx="6" maxy="51"/><BoundingBox CRS="EPSG:4326" minx="50" miny="5" maxx="51" maxy="6"/>
<Style><Name>default</Name><Title>Default</Title><LegendURL width="20" height="20"><Format>image/png</Format><OnlineResource xlink:type="simple" xlink:href="https://example.org/legend/${id}.png"/></LegendURL></Style>
</Layer>`;

export const wmsCapabilities = (layers: readonly Named[]): string =>
  `<WMS_Capabilities version="1.3.0" xmlns="http://www.opengis.net/wms" xmlns:xlink="http://www.w3.org/1999/xlink">
<Service><Name>WMS</Name><Title>District maps</Title><ContactInformation><ContactPersonPrimary><ContactOrganization>District Survey Office</ContactOrganization></ContactPersonPrimary>
<ContactElectronicMailAddress>survey@example.org</ContactElectronicMailAddress></ContactInformation><Fees>none</Fees><AccessConstraints>CC BY 4.0</AccessConstraints></Service>
<Capability><Layer><Title>All maps</Title><CRS>EPSG:3857</CRS>${layers.map(layer).join("\n")}</Layer></Capability></WMS_Capabilities>`;

const featureType = ({ id, title }: Named): string => `<FeatureType>
<Name>${id}</Name><Title>${escapeXml(title)}</Title><Abstract>${ABSTRACT}</Abstract>
<ows:Keywords><ows:Keyword>survey</ows:Keyword><ows:Keyword>features</ows:Keyword></ows:Keywords><DefaultCRS>urn:ogc:def:crs:EPSG::4326</DefaultCRS>
<ows:WGS84BoundingBox><ows:LowerCorner>5 50</ows:LowerCorner><ows:UpperCorner>6 51</ows:UpperCorner></ows:WGS84BoundingBox></FeatureType>`;

export const wfsCapabilities = (types: readonly Named[]): string =>
  `<WFS_Capabilities version="2.0.0" xmlns="http://www.opengis.net/wfs/2.0" xmlns:ows="http://www.opengis.net/ows/1.1">
<FeatureTypeList>${types.map(featureType).join("\n")}</FeatureTypeList></WFS_Capabilities>`;

const tileLayer = ({ id, title }: Named): string => `<Layer>
<ows:Title>${escapeXml(title)}</ows:Title><ows:Abstract>${ABSTRACT}</ows:Abstract>
<ows:WGS84BoundingBox><ows:LowerCorner>5 50</ows:LowerCorner><ows:UpperCorner>6 51</ows:UpperCorner></ows:WGS84BoundingBox>
<Style isDefault="true"><ows:Title>Default</ows:Title><ows:Identifier>default</ows:Identifier></Style>
<ows:Identifier>${id}</ows:Identifier><Format>image/png</Format>
<Dimension><ows:Identifier>Time</ows:Identifier><Default>2021</Default><Value>2019</Value><Value>2021</Value></Dimension>
<TileMatrixSetLink><TileMatrixSet>WebMercatorQuad</TileMatrixSet></TileMatrixSetLink>
<ResourceURL format="image/png" resourceType="tile" template="https://example.org/wmts/${id}/{TileMatrix}/{TileRow}/{TileCol}.png"/>
</Layer>`;

export const wmtsCapabilities = (layers: readonly Named[]): string =>
  `<Capabilities version="1.0.0" xmlns="http://www.opengis.net/wmts/1.0" xmlns:ows="http://www.opengis.net/ows/1.1">
<ows:ServiceIdentification><ows:Title>District tiles</ows:Title><ows:ServiceType>OGC WMTS</ows:ServiceType>
<ows:Fees>none</ows:Fees><ows:AccessConstraints>CC BY 4.0</ows:AccessConstraints></ows:ServiceIdentification>
<ows:ServiceProvider><ows:ProviderName>District Survey Office</ows:ProviderName></ows:ServiceProvider>
<Contents>${layers.map(tileLayer).join("\n")}
<TileMatrixSet><ows:Identifier>WebMercatorQuad</ows:Identifier><ows:SupportedCRS>urn:ogc:def:crs:EPSG::3857</ows:SupportedCRS></TileMatrixSet></Contents></Capabilities>`;

/** A tile server that has only its file of capabilities. */
export const tileServer = {
  path: "/1.0.0/WMTSCapabilities.xml",
  handler: (catalog) => (url, response) => {
    if (url.pathname === "/") return "<html><title>District tiles</title></html>";
    if (url.pathname !== "/1.0.0/WMTSCapabilities.xml") return notFound(response);
    return wmtsCapabilities(catalog.send(catalog.records));
  },
} satisfies MockProtocol;

export default {
  path: "/ows",
  handler: (catalog) => (url, response) => {
    if (url.pathname !== "/ows") return notFound(response);
    response.setHeader("content-type", "text/xml");
    const service = url.searchParams.get("service");
    if (service === "WMS") return wmsCapabilities(catalog.send(catalog.records));
    if (service !== "WFS") return NOT_OFFERED;
    return wfsCapabilities(
      catalog.send(catalog.records).map(({ id, title }) => ({ id: `district:${id}`, title })),
    );
  },
} satisfies MockProtocol;
