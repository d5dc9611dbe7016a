/** A series, a high-value dataset in it and its service, with the slips that real feeds have. */
export const RICH_CATALOG = `
@prefix adms: <http://www.w3.org/ns/adms#> .
@prefix dcat: <http://www.w3.org/ns/dcat#> .
@prefix dcatap: <http://data.europa.eu/r5r/> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix eu: <http://publications.europa.eu/resource/authority/> .
@prefix ex: <https://rivers.example.org/id/> .
@prefix foaf: <http://xmlns.com/foaf/0.1/> .
@prefix gsp: <http://www.opengis.net/ont/geosparql#> .
@prefix local: <https://rivers.example.org/terms#> .
@prefix locn: <http://www.w3.org/ns/locn#> .
@prefix prov: <http://www.w3.org/ns/prov#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix spdx: <http://spdx.org/rdf/terms#> .
@prefix vcard: <http://www.w3.org/2006/vcard/ns#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .

ex:levels a dcat:DatasetSeries ; dct:title "River levels"@en ; dct:description "One dataset a year."@en .

ex:levels-2024 a dcat:Dataset ;
  dct:title "River levels 2024"@en, "Pegelstände 2024"@de ;
  dct:alternative "Gauge readings: River levels 2024" ;
  dct:description "Hourly readings."@en ;
  dcat:inSeries ex:levels ;
  dcat:keyword "gauge"@en ;
  dcat:theme <http://publications.europa.eu/resource/authority/data-theme/ENVI>, "Hydrology", ex:floods ;
  dct:publisher ex:agency ;
  dcat:contactPoint [ a vcard:Kind ; vcard:fn "Gauge desk" ; vcard:hasEmail <mailto:gauges@example.org> ] ;
  local:ask "Write to gauges@example.org first." ;
  prov:qualifiedAttribution [ prov:agent [ foaf:name "Gauge desk" ] ; dcat:hadRole local:keeper ] ;
  dct:provenance "Read from 40 gauges." ;
  dct:conformsTo [ dct:title "WaterML 2.0" ] ;
  dct:type "time series" ;
  dct:issued "2024-01-05"^^xsd:date, "soon" ;
  dct:spatial [ locn:geometry "POLYGON((7 50,8 50.5,7.5 51,7 50))"^^gsp:wktLiteral ],
    <http://publications.europa.eu/resource/authority/country/DEU> ;
  dct:temporal [ dcat:startDate "2024-01-01" ; dcat:endDate "2024-03-31" ], [ dcat:startDate "2024-06-01" ] ;
  dcat:temporalResolution "PT1H"^^xsd:duration ;
  dcatap:applicableLegislation <http://data.europa.eu/eli/reg_impl/2023/138/oj> ;
  dcatap:hvdCategory <http://data.europa.eu/bna/c_dd313021> ;
  local:gauges 40 ;
  dcat:distribution [
    dct:title "Readings"@en, "Messwerte"@de ;
    dcat:accessURL <https://rivers.example.org/2024> ;
    dcat:downloadURL <https://rivers.example.org/2024.json> ;
    dct:format "json" ;
    dct:language "de-CH" ;
    dct:license <https://creativecommons.org/licenses/by/4.0/> ;
    adms:status <http://purl.org/adms/status/Completed> ;
    dcat:compressFormat "application/gzip" ;
    spdx:checksum [ spdx:algorithm spdx:checksumAlgorithm_md5 ; spdx:checksumValue "00ff" ] ;
    dcat:accessService ex:api
  ] .

ex:api a dcat:DataService ; dct:title "Gauge API" ; dcat:endpointURL <https://rivers.example.org/api> ;
  dcat:servesDataset ex:levels-2024 .

ex:agency a foaf:Organization ; foaf:name "River agency"@en, "Flussamt"@de .
ex:floods a skos:Concept ; skos:prefLabel "Floods" .
`;
