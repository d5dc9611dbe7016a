import { EU_AUTHORITY, finder, fold, rowsOf, type Term } from "./terms";

// The EU's codes are from its Publications Office (CC BY 4.0). The other spellings are those of SPDX, CKAN,
// DCAT-AP.de and data.gouv.fr.

/** Its `uri` is on the EU's list if the licence is, and is otherwise its `url`. */
export interface KnownLicense extends Term {
  /** Where its text is. */
  url: string;
}

type Entry = [KnownLicense, ...spellings: string[]];

/** The EU's code, label, address, and other spellings. */
const LICENSES = `
  CC0|CC0 1.0|https://creativecommons.org/publicdomain/zero/1.0/|cc-zero|CC Zero 1.0|Creative Commons CCZero|Creative Commons CC0 1.0 Universal|creativecommons.org/share-your-work/public-domain/cc0
  CC_PDM_1_0|Public Domain Mark 1.0|https://creativecommons.org/publicdomain/mark/1.0/|Public Domain Mark|ccpdm/1.0
  ODC_BL|ODbL 1.0|https://opendatacommons.org/licenses/odbl/1-0/|ODbL|odc-odbl|Open Database License|Open Database License 1.0|Open Data Commons Open Database License|Open Data Commons Open Database License 1.0|opendatacommons.org/licenses/odbl
  ODC_BY|ODC-By 1.0|https://opendatacommons.org/licenses/by/1-0/|Open Data Commons Attribution License|Open Data Commons Attribution License 1.0|opendatacommons.org/licenses/by
  ODC_PDDL|PDDL 1.0|https://opendatacommons.org/licenses/pddl/1-0/|PDDL|Open Data Commons Public Domain Dedication and License|Open Data Commons Public Domain Dedication and License 1.0|opendatacommons.org/licenses/pddl
  ETALAB_2_0|Licence Ouverte 2.0|https://www.etalab.gouv.fr/licence-ouverte-open-licence/|lov2|Licence Ouverte / Open Licence 2.0|Open Licence 2.0|Etalab Open License 2.0|Licence Ouverte Etalab 2.0|Licence Ouverte 2.0 (Etalab)|Licence Ouverte / Open Licence 2.0 (Etalab)|etalab.gouv.fr/wp-content/uploads/2017/04/ETALAB-Licence-Ouverte-v2.0.pdf|etalab.gouv.fr/wp-content/uploads/2018/11/open-licence.pdf|github.com/etalab/Licence-Ouverte/blob/master/LO.md
  |Licence Ouverte 1.0|https://www.etalab.gouv.fr/wp-content/uploads/2014/05/Licence_Ouverte.pdf|fr-lo|Licence Ouverte / Open Licence 1.0|Licence Ouverte 1.0 (Etalab)|etalab.gouv.fr/wp-content/uploads/2014/05/Open_Licence.pdf|etalab.gouv.fr/pages/Licence_ouverte_Open_licence-5899923.html
  DLDE_BY_1_0|DL-DE BY 1.0|https://www.govdata.de/dl-de/by-1-0|dl-by-de/1.0|Datenlizenz Deutschland Namensnennung 1.0
  DLDE_BY_2_0|DL-DE BY 2.0|https://www.govdata.de/dl-de/by-2-0|dl-by-de/2.0|Datenlizenz Deutschland Namensnennung 2.0
  DLDE_BYNC_1_0|DL-DE BY-NC 1.0|https://www.govdata.de/dl-de/by-nc-1-0
  DLDE_ZERO_2_0|DL-DE Zero 2.0|https://www.govdata.de/dl-de/zero-2-0|dl-zero-de/2.0|Datenlizenz Deutschland Zero 2.0
  OGL_1_0|UK Open Government Licence 1.0|https://www.nationalarchives.gov.uk/doc/open-government-licence/version/1/|OGL-UK-1.0
  OGL_2_0|UK Open Government Licence 2.0|https://www.nationalarchives.gov.uk/doc/open-government-licence/version/2/|OGL-UK-2.0
  OGL_3_0|UK Open Government Licence 3.0|https://www.nationalarchives.gov.uk/doc/open-government-licence/version/3/|OGL-UK-3.0|Open Government Licence 3.0
  IODL_1_0|IODL 1.0|https://www.formez.it/iodl/|Italian Open Data License 1.0
  IODL_2_0|IODL 2.0|https://www.dati.gov.it/content/italian-open-data-license-v20|Italian Open Data License 2.0|dati.gov.it/iodl/2.0
  NLOD_1_0|NLOD 1.0|https://data.norge.no/nlod/en/1.0|data.norge.no/nlod/no/1.0
  NLOD_2_0|NLOD 2.0|https://data.norge.no/nlod/en/2.0|data.norge.no/nlod/no/2.0
  HROD|Open Licence of Croatia|https://data.gov.hr/open-licence-republic-croatia
  OGL_ROU_1_0|OGL-ROU 1.0|https://data.gov.ro/base/images/logoinst/OGL-ROU-1.0.pdf
  COM_REUSE|European Commission reuse notice|http://data.europa.eu/eli/dec/2011/833/oj
  EUPL_1_1|EUPL 1.1|https://spdx.org/licenses/EUPL-1.1.html|European Union Public Licence 1.1
  EUPL_1_2|EUPL 1.2|https://spdx.org/licenses/EUPL-1.2.html|European Union Public Licence 1.2
  APACHE_2_0|Apache 2.0|https://opensource.org/licenses/Apache-2.0|apache.org/licenses/LICENSE-2.0
  MIT|MIT|https://opensource.org/licenses/MIT`;

/** Names without a version, and the version that data.gouv.fr's register of licences files each under. */
const UNVERSIONED = `
  Licence Ouverte 2.0|Licence Ouverte|Licence Ouverte (Etalab)|Licence Etalab|data.gouv.fr/Licence-Ouverte-Open-Licence
  Licence Ouverte 1.0|Licence Ouverte / Open Licence|LO/OL`;

const CC_TERMS = ["by", "by-sa", "by-nd", "by-nc", "by-nc-sa", "by-nc-nd"];
const CC_VERSIONS = ["1.0", "2.0", "2.5", "3.0", "4.0"];
/** Version, code and name of each edition for one jurisdiction. It is a licence of its own. */
const CC_PORTS = `
  2.5|au|Australia
  3.0|au|Australia
  3.0|at|Austria|Österreich
  3.0|de|Germany|Deutschland
  3.0|igo|IGO
  3.0|nl|Netherlands|Nederland
  3.0|nz|New Zealand
  3.0|us|United States`;
const CC_PORTS_ON_EU_LIST = new Set(["CC_BY_3_0_AT", "CC_BY_3_0_NL", "CC_BYSA_3_0_NL"]);

function entry(code: string, label: string, url: string, ...spellings: string[]): Entry {
  const uri = code ? `${EU_AUTHORITY}/licence/${code}` : url;
  return [{ uri, code: code || label, label, url }, url, ...spellings];
}

function creativeCommons(terms: string): Entry[] {
  const name = `CC ${terms.toUpperCase()}`;
  const code = (edition: string): string =>
    `CC_${terms.replaceAll("-", "")}_${edition.replace(/\W/g, "_")}`.toUpperCase();
  const url = (edition: string): string => `https://creativecommons.org/licenses/${terms}/${edition}/`;
  return [
    // The first edition of by-nc-nd has its terms in another order.
    ...CC_VERSIONS.map((version) =>
      entry(code(version), `${name} ${version}`, url(version).replace("by-nc-nd/1.0", "by-nd-nc/1.0")),
    ),
    ...rowsOf(CC_PORTS).map(([version, port, country, ...others]) => {
      const edition = `${version}/${port}`;
      return entry(
        CC_PORTS_ON_EU_LIST.has(code(edition)) ? code(edition) : "",
        `${name} ${version} ${country}`,
        url(edition),
        `${name}-${port}/${version}`,
        ...others.map((other) => `${name} ${version} ${other}`),
      );
    }),
  ];
}

/** Lists whose addresses end in a licence's id. */
const REGISTER =
  /^(?:https?:\/\/)?(?:www\.)?(?:(?:spdx|opensource|opendefinition)\.org\/licenses?|dcat-ap\.de\/def\/licenses)\//;

/** Words that say the same, or nothing, in any licence's name. They are replaced in this order. */
const SYNONYMS: [RegExp, string][] = [
  [/licen[cs]es?|version|international|unported|generic/g, ""],
  [/^creativecommons(?:org)?/, "cc"],
  [/(?<=^cc)(?:attribution|namensnennung|attribuzione|reconocimiento|atribucion|naamsvermelding)/, "by"],
  [/sharealike/, "sa"],
  [/noncommercial/, "nc"],
  [/noderiv(?:s|atives|ativeworks)/, "nd"],
  [/v(?=\d)/, ""],
];

function keyOf(text: string): string {
  const plain = text
    .trim()
    .toLowerCase()
    .replace(REGISTER, "")
    .replace(/(?:\/(?:legalcode|deed|summary)[\w.-]*|\.html?)?\/?$/, "")
    .replace(
      /(\d)[._-](\d)(?![._]\d)/g,
      (_, major: string, minor: string) => major + (minor === "0" ? "" : `.${minor}`),
    );
  return SYNONYMS.reduce((key, [word, short]) => key.replace(word, short), fold(plain));
}

const byName = finder(
  () => [
    ...rowsOf(LICENSES).map(([code = "", label = "", url = "", ...rest]) => entry(code, label, url, ...rest)),
    ...CC_TERMS.flatMap(creativeCommons),
  ],
  keyOf,
);

const byUnversionedName = finder<KnownLicense>(
  () => [
    ...rowsOf(UNVERSIONED).map(([label, ...names]): Entry => [byName(label) as KnownLicense, ...names]),
    // CKAN's defaults. Nothing says which version they mean, so they are values of their own.
    entry("", "Creative Commons Attribution", "http://www.opendefinition.org/licenses/cc-by"),
    entry("", "Creative Commons Attribution Share-Alike", "http://www.opendefinition.org/licenses/cc-by-sa"),
    entry(
      "",
      "UK Open Government Licence",
      "http://reference.data.gov.uk/id/open-government-licence",
      "uk-ogl",
      "UK Open Government Licence (OGL)",
    ),
  ],
  keyOf,
);

/** Etalab's page shows whichever version is the newest, so a record that names one knows better. */
const MOVING_ADDRESS = /etalab\.gouv\.fr\/licence-ouverte-open-licence/i;
const OTHER_EDITION = /creativecommons\.org\/licenses\/[\w-]+\/\d/i;

/** A title may repeat itself in brackets, or end in an address. */
function byTitle(title: string | undefined): KnownLicense | undefined {
  const whole = byName(title);
  if (whole || !title || title.length > 300) return whole;
  const parts = /^(.+?) (?:\((.+)\)|(https?:\S+?)\.?)$/.exec(title)?.slice(1).filter(Boolean) ?? [];
  const named = new Set(parts.flatMap((part) => (MOVING_ADDRESS.test(part) ? [] : (byName(part) ?? []))));
  const understood = parts.every((part) => byName(part) ?? byUnversionedName(part));
  return understood && named.size === 1 ? [...named][0] : undefined;
}

/** The licence that a record's address names, or else its title or its id. */
export function findLicense(
  license: { id?: string; title?: string; url?: string } | undefined,
): KnownLicense | undefined {
  if (!license) return undefined;
  const { id, title, url = "" } = license;
  const linked = byName(url);
  if (linked && !MOVING_ADDRESS.test(url)) return linked;
  if (OTHER_EDITION.test(url)) return undefined;

  const named = byTitle(title) ?? byName(id);
  if (linked) return named?.label.startsWith("Licence Ouverte") ? named : linked;
  if (named) return named;
  // Whatever is not understood may name a version, or other terms.
  const unversioned = [url, title, id].filter(Boolean).map(byUnversionedName);
  return unversioned.every((each) => each === unversioned[0]) ? unversioned[0] : undefined;
}
