const BASE = "http://standards.iso.org/iso/19115/-3";
const PREFIXES = "mdb cit mri mcc lan gco gex mrd mrl mco mrs gcx".split(" ");

const nest = (path: string, content: string): string =>
  path.split("/").reduceRight((inner, name) => `<${name}>${inner}</${name}>`, content);
const text = (path: string, value: string): string => nest(`${path}/gco:CharacterString`, value);
const code = (path: string, list: string, value: string): string =>
  nest(path, `<${list} codeList="${BASE}/codelists.xml" codeListValue="${value}"/>`);
const date = (path: string, day: string, type: string): string =>
  nest(
    `${path}/cit:CI_Date`,
    nest("cit:date/gco:Date", day) + code("cit:dateType", "cit:CI_DateTypeCode", type),
  );

const locale = (name: string, id: string, language: string): string =>
  `<${name}><lan:PT_Locale id="${id}">${code("lan:language", "lan:LanguageCode", language)}</lan:PT_Locale></${name}>`;

const party = (path: string, role: string): string =>
  nest(
    `${path}/cit:CI_Responsibility`,
    code("cit:role", "cit:CI_RoleCode", role) +
      nest(
        "cit:party/cit:CI_Organisation",
        text("cit:name", "Forest Office") +
          nest(
            "cit:contactInfo/cit:CI_Contact",
            text("cit:phone/cit:CI_Telephone/cit:number", "+32 00 00 00 00") +
              nest(
                "cit:address/cit:CI_Address",
                text("cit:city", "Exampleton") + text("cit:electronicMailAddress", "forests@example.org"),
              ),
          ) +
          text("cit:individual/cit:CI_Individual/cit:positionName", "Keeper of maps"),
      ),
  );

const title = nest(
  "cit:title",
  `<gco:CharacterString>Forêts &amp; haies</gco:CharacterString>` +
    nest(
      "lan:PT_FreeText/lan:textGroup",
      '<lan:LocalisedCharacterString locale="#EN">Woods</lan:LocalisedCharacterString>',
    ),
);

const identification =
  nest("mri:citation/cit:CI_Citation", title + date("cit:date", "2020-04-01", "revision")) +
  text("mri:abstract", "Every stand of trees.") +
  party("mri:pointOfContact", "owner") +
  nest("mri:topicCategory/mri:MD_TopicCategoryCode", "biota") +
  nest(
    "mri:extent/gex:EX_Extent/gex:temporalElement/gex:EX_TemporalExtent/gex:extent",
    '<gml:TimePeriod gml:id="years"><gml:beginPosition>2001</gml:beginPosition><gml:endPosition>2020</gml:endPosition></gml:TimePeriod>',
  ) +
  nest(
    "mri:descriptiveKeywords/mri:MD_Keywords/mri:keyword",
    '<gcx:Anchor xlink:href="https://example.org/oak">chêne</gcx:Anchor>',
  ) +
  nest(
    "mri:resourceConstraints/mco:MD_LegalConstraints/mco:reference/cit:CI_Citation",
    text("cit:title", "Attribution") +
      text(
        "cit:onlineResource/cit:CI_OnlineResource/cit:linkage",
        "https://creativecommons.org/licenses/by/4.0/",
      ),
  ) +
  text("mri:supplementalInformation", "Hedges under two metres are left out.");

/** A bilingual record in ISO 19115-3, with what ISO 19139 lays out otherwise. */
export const ISO_19115_3_RECORD =
  `<mdb:MD_Metadata ${PREFIXES.map((prefix) => `xmlns:${prefix}="${BASE}/${prefix}/1.0"`).join(" ")} ` +
  'xmlns:gml="http://www.opengis.net/gml/3.2" xmlns:xlink="http://www.w3.org/1999/xlink">' +
  text("mdb:metadataIdentifier/mcc:MD_Identifier/mcc:code", "forests") +
  locale("mdb:defaultLocale", "FR", "fre") +
  party("mdb:contact", "pointOfContact") +
  date("mdb:dateInfo", "2021-01-01", "revision") +
  locale("mdb:otherLocale", "EN", "eng") +
  nest("mdb:identificationInfo/mri:MD_DataIdentification", identification) +
  text(
    "mdb:distributionInfo/mrd:MD_Distribution/mrd:transferOptions/mrd:MD_DigitalTransferOptions/mrd:onLine/cit:CI_OnlineResource/cit:linkage",
    "https://example.org/forests.zip",
  ) +
  text("mdb:resourceLineage/mrl:LI_Lineage/mrl:statement", "Walked.") +
  "</mdb:MD_Metadata>";
