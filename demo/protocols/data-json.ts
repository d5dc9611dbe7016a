import { LICENCES } from "../sample";
import { emailOf, filesOf, pageOf, type Protocol, publisherOf } from "./site";

export const dataJson: Protocol = {
  path: "/data.json",
  answer(site, { pathname }) {
    if (pathname !== "/data.json") return undefined;
    const dataset = site.datasets.map((each) => ({
      "@type": "dcat:Dataset",
      identifier: pageOf(site, each),
      title: each.title,
      description: each.description,
      keyword: each.keywords,
      theme: [each.theme],
      accessLevel: "public",
      issued: each.issued,
      modified: each.modified,
      publisher: { name: publisherOf(site, each) },
      contactPoint: { fn: "Data enquiries", hasEmail: `mailto:${emailOf(site)}` },
      license: each.licence && LICENCES[each.licence].url,
      spatial: each.bbox?.join(","),
      temporal: each.period && `${each.period[0]}/${each.period[1] ?? ".."}`,
      language: ["en"],
      landingPage: pageOf(site, each),
      distribution: filesOf(site, each).map(({ name, url, format }) => ({
        title: name,
        downloadURL: url,
        format,
      })),
    }));
    return { conformsTo: "https://project-open-data.cio.gov/v1.1/schema", dataset };
  },
};
