import { EU_AUTHORITY, type Find, finder, fold, rowsOf, type Term } from "./terms";

// The codes are from the Publications Office of the EU (CC BY 4.0).

export interface FileType extends Term {
  mediaType?: string;
}

/** Code, label where it is not the code, media type, and other spellings. */
const COMMON = `
  ATOM||application/atom+xml
  CSV||text/csv|text/comma-separated-values|application/csv
  DOC||application/msword
  DOCX||application/vnd.openxmlformats-officedocument.wordprocessingml.document
  EPUB||application/epub+zip
  GDB|||Esri File Geodatabase|File Geodatabase|FGDB
  GEOJSON|GeoJSON|application/geo+json|application/vnd.geo+json
  GEOTIFF|GeoTIFF|
  GIF||image/gif
  GML||application/gml+xml
  GPKG||application/geopackage+sqlite3|GeoPackage
  GPX||application/gpx+xml
  GZIP||application/gzip|gz
  HTML||text/html|htm
  ICS||text/calendar|iCalendar
  JPEG||image/jpeg|jpg
  JPEG2000||image/jp2
  JSON||application/json
  JSON_LD|JSON-LD|application/ld+json
  KML||application/vnd.google-earth.kml+xml
  KMZ||application/vnd.google-earth.kmz
  MARKDOWN||text/markdown
  N3||text/n3
  NETCDF|NetCDF|application/x-netcdf|nc
  OCTET||application/octet-stream
  ODP||application/vnd.oasis.opendocument.presentation
  ODS||application/vnd.oasis.opendocument.spreadsheet
  ODT||application/vnd.oasis.opendocument.text
  PARQUET||application/vnd.apache.parquet
  PDF||application/pdf
  PNG||image/png
  PPT||application/vnd.ms-powerpoint
  PPTX||application/vnd.openxmlformats-officedocument.presentationml.presentation
  RDF_N_QUADS|N-Quads|application/n-quads
  RDF_N_TRIPLES|N-Triples|application/n-triples
  RDF_TRIG|TriG|application/trig
  RDF_TURTLE|TTL|text/turtle
  RDF_XML|RDF/XML|application/rdf+xml
  REST|ESRI REST||ArcGIS GeoServices REST API
  RSS||application/rss+xml
  RTF||application/rtf
  SHP|||Shapefile|Esri Shapefile|Esri Shape
  SVG||image/svg+xml
  TAR||application/x-tar
  TIFF||image/tiff|tif
  TSV||text/tab-separated-values
  TXT||text/plain
  WCS_SRVC|WCS||OGC:WCS
  WFS_SRVC|WFS||OGC:WFS
  WMS_SRVC|WMS||OGC:WMS
  WMTS_SRVC|WMTS||OGC:WMTS
  XHTML||application/xhtml+xml
  XLS||application/vnd.ms-excel|Excel XLS
  XLSX||application/vnd.openxmlformats-officedocument.spreadsheetml.sheet|Excel XLSX
  XML||application/xml
  ZIP||application/zip|application/x-zip-compressed`;

const OTHERS = `7Z AAB AAC AKN4EU AKN4EU_LEG AKN4EU_ZIP APK APPX ARC ARCINFO_COV ARC_GZ ARJ ARROW_FILE
  ARROW_STREAM AZW BIN BITS BMP BWF BZIP2 CSS DAPK DBF DCR DEB DGN DMG DMP DTD_SGML DTD_XML DWCA
  DWG DXF E00 EAR ECW EFORMS_XML EPS ETSI_TSL ETSI_XML EXE FMX2 FMX3 FMX4 FMX4_ZIP GMZ GRID
  GRID_ASCII GTFS HDF HDT HTML5 HTML_SIMPL IMMC_XML INDD IPA ISO ISO_ZIP JAR JATS JS LAS LAZ LEG
  LEGALHTML LHA LPK LZIP LZMA LZO MAP_PRVW MAP_SRVC MATHML MATLAB_MAT MBOX MDB METS METS_ZIP
  MHTML MIF_MID MOBI MOP MOV MP3 MPEG2 MPEG4 MPEG4_AVC MRSID MSG_HTTP MSI MXD OAPK ODB ODC ODF
  ODG OVF OWL PDF1X PDFA1A PDFA1B PDFA2A PDFA2B PDFA3 PDFUA PDFX PDFX1A PDFX2A PDFX4 PL PPS PPSX
  PS PSD PWP QGS RAR RDF RDFA RDF_THRIFT RDF_TRIX RPM SB3 SCHEMA_XML SDMX SGML SKOS_XML SPARQLQ
  SPARQLQRES SQL STL SWM TAB TAB_RSTR TAR_GZ TAR_XZ THRIFT_BINARY THRIFT_COMPACT THRIFT_JSON
  TIFF_FX TMX UNGEN WAR WARC WARC_GZ WAV WEBP WIM WORLD XHTML5 XHTML_SIMPL XLIFF XLSB XLSM XSLFO
  XSLT XYZ XZ YAML Z`;

/** Alone, these mostly mean something else: ISO metadata and not a disc image, tabs and not MapInfo. */
const AMBIGUOUS = /^\W*(?:arc|dmp|grid|iso|leg|odf|pl|rest|tab|world|z)$/i;

/** A media type counts by its subtype, so "text/xml; charset=utf-8" and "application/x-xml" are "xml". */
export function formatName(text: string): string {
  return text
    .replace(/\s*;.*/s, "")
    .replace(/^(?:https?:.*|text|application|image|audio|video)\/(?:x-|vnd\.)?|^\./i, "");
}

const fileType = finder<FileType>(
  () =>
    [...rowsOf(COMMON), ...OTHERS.split(/\s+/).map((code) => [code])].map((row) => {
      const [code = "", label, mediaType] = row;
      const uri = `${EU_AUTHORITY}/file-type/${code}`;
      return [{ uri, code, label: label || code, mediaType: mediaType || undefined }, ...row];
    }),
  (text) => fold(formatName(text)),
);

/** By its name, its file extension, its media type, or a URI that ends in one of them. */
export const findFileType: Find<FileType> = (text) =>
  AMBIGUOUS.test(text ?? "") ? undefined : fileType(text);
