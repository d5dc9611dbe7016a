import type { Agent, DatasetDraft, Loose, Period, Relation } from "@/lib/model/dataset/dataset";
import type { XmlElement } from "@/lib/xml/element";
import { boxOfTexts } from "../shared/xml/boxes";
import { inTime } from "../shared/xml/extents";
import { isUrl, readLinks } from "../shared/xml/links";
import { readSubjects, schemeNamed, type Subject } from "../shared/xml/subjects";
import { readTerms } from "../shared/xml/terms";

export const fgdcIdentifier = (record: XmlElement): string | undefined => record.text("idinfo/datasetid");

/** Maps the US Content Standard for Digital Geospatial Metadata. */
export function fgdcToDataset(record: XmlElement): DatasetDraft {
  const info = (path: string): string[] => record.texts(`idinfo/${path}`);
  const cited = (path: string): string[] => info(`citation/citeinfo/${path}`);
  const contacts = [...record.all("idinfo/ptcontac/cntinfo"), ...record.all("metainfo/metc/cntinfo")];

  const downloads = record
    .all("distinfo/stdorder/digform")
    .flatMap((form) =>
      form
        .texts("digtopt/onlinopt/computer/networka/networkr")
        .map((url) => ({ url, purpose: "download", format: form.text("digtinfo/formname") })),
    );

  return {
    title: cited("title")[0],
    description: info("descript/abstract")[0],
    keywords: info("keywords/*/themekey|placekey|stratkey|tempkey"),
    ...readSubjects(record.all("idinfo/keywords/*").flatMap(subjectsIn)),
    publisher: { name: cited("pubinfo|publinfo/publish")[0] ?? cited("origin")[0] },
    creators: cited("origin").map((name) => ({ name })),
    contacts: contacts.slice(0, 1).map(contactOf),
    contributors: record
      .all("distinfo/distrib/cntinfo")
      .map((contact) => ({ ...contactOf(contact), role: "distributor" })),
    ...readTerms(
      info("accconst|useconst").flatMap((text) => (/^none\.?$/i.test(text) ? [] : { text })),
      info("accconst"),
    ),
    issued: cited("pubdate")[0],
    modified: record.text("metainfo/metd"),
    updateFrequency: info("status/update")[0],
    version: cited("edition")[0],
    spatial: {
      bbox: boxOfTexts(
        ["westbc", "southbc", "eastbc", "northbc"].map((side) => info(`spdom/bounding/${side}`)[0]),
      ),
      place: info("keywords/place/placekey").join("; "),
    },
    ...inTime(periodsOf(record.one("idinfo/timeperd"))),
    identifiers: [fgdcIdentifier(record), ...cited("onlink").filter((url) => url.includes("doi.org/"))],
    ...readLinks([...cited("onlink").map((url) => ({ url })), ...downloads]),
    thumbnails: record
      .all("idinfo/browse")
      .map((graphic) => ({ url: graphic.text("browsen"), title: graphic.text("browsed") })),
    relations: [
      ...record.all("idinfo/citation/citeinfo/lworkcit/citeinfo").map(relation("isPartOf")),
      ...record.all("idinfo/crossref/citeinfo").map(relation("references")),
      ...record.all("dataqual/lineage/srcinfo/srccite/citeinfo").map(relation("isDerivedFrom")),
    ],
    lineage: record.texts("dataqual/lineage/procstep/procdesc").join("\n\n"),
    referenceSystems: [referenceSystemIn(record.one("spref/horizsys"))],
    extras: {
      purpose: info("descript/purpose")[0],
      credit: info("datacred")[0],
      status: info("status/progress")[0],
    },
    given: { bbox: info("spdom/bounding/*") },
  };
}

function subjectsIn(group: XmlElement): Subject[] {
  const scheme = schemeNamed(group.text("themekt|placekt|stratkt|tempkt"));
  return group.texts("themekey|placekey|stratkey|tempkey").map((label) => ({ label, scheme }));
}

function periodsOf(time: XmlElement | undefined): Period[] {
  const ranges = time?.descendants("rngdates") ?? [];
  if (ranges.length)
    return ranges.map((range) => ({ start: range.text("begdate"), end: range.text("enddate") }));
  return (time?.descendants("caldate") ?? []).map((day) => ({ start: day.text(), end: day.text() }));
}

const relation =
  (type: string) =>
  (citation: XmlElement): Loose<Relation> => ({
    type,
    target: citation.texts("onlink").find(isUrl),
    title: citation.text("title"),
  });

/** The standard has names and parameters, and no codes. */
function referenceSystemIn(system: XmlElement | undefined): string | undefined {
  const zone = system?.text("planar/gridsys/*/utmzone|spcszone");
  const names = [
    system?.text("geodetic/horizdn"),
    system?.text("planar/gridsys|mapproj/gridsysn|mapprojn"),
    zone && `zone ${zone}`,
  ];
  return names.filter(Boolean).join(", ");
}

function contactOf(contact: XmlElement): Agent {
  return {
    name: contact.text("cntorgp|cntperp/cntorg") ?? contact.text("cntorgp|cntperp/cntper"),
    email: contact.text("cntemail"),
    phone: contact.text("cntvoice"),
  };
}
