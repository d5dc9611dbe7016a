import type { Agent, DatasetDraft } from "@/lib/model/dataset";
import type { XmlElement } from "@/lib/xml/element";
import { boxOfTexts } from "../shared/xml/boxes";
import { readLinks } from "../shared/xml/links";
import { readTerms } from "../shared/xml/terms";

export const fgdcIdentifier = (record: XmlElement): string | undefined => record.text("idinfo/datasetid");

/** Maps the US Content Standard for Digital Geospatial Metadata. */
export function fgdcToDataset(record: XmlElement): DatasetDraft {
  const info = (path: string): string[] => record.texts(`idinfo/${path}`);
  const cited = (path: string): string[] => info(`citation/citeinfo/${path}`);
  const period = record.one("idinfo/timeperd");
  const dates = (name: string): string[] =>
    period?.descendants(name).flatMap((date) => date.text() ?? []) ?? [];
  const days = dates("caldate").sort();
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
    publisher: { name: cited("pubinfo|publinfo/publish")[0] ?? cited("origin")[0] },
    creators: cited("origin").map((name) => ({ name })),
    contacts: contacts.slice(0, 1).map(contactOf),
    ...readTerms(info("accconst|useconst").flatMap((text) => (/^none\.?$/i.test(text) ? [] : { text }))),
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
    temporal: { start: dates("begdate")[0] ?? days[0], end: dates("enddate")[0] ?? days.at(-1) },
    identifiers: [fgdcIdentifier(record), ...cited("onlink").filter((url) => url.includes("doi.org/"))],
    ...readLinks([...cited("onlink").map((url) => ({ url })), ...downloads]),
    extras: {
      purpose: info("descript/purpose")[0],
      credit: info("datacred")[0],
      status: info("status/progress")[0],
    },
  };
}

function contactOf(contact: XmlElement): Agent {
  return {
    name: contact.text("cntorgp|cntperp/cntorg") ?? contact.text("cntorgp|cntperp/cntper"),
    email: contact.text("cntemail"),
    phone: contact.text("cntvoice"),
  };
}
