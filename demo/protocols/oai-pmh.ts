import { LICENCES, type Published } from "../sample";
import { filesOf, type Protocol, publisherOf, type Site, xml } from "./site";

function datacite(site: Site, dataset: Published): object {
  const { bbox, period } = dataset;
  const licence = LICENCES[dataset.licence ?? "by"];
  const wordings = Object.entries({ en: dataset, ...dataset.translations });
  const box = bbox && {
    westBoundLongitude: bbox[0],
    eastBoundLongitude: bbox[2],
    southBoundLatitude: bbox[1],
    northBoundLatitude: bbox[3],
  };
  const dates = {
    Issued: dataset.issued.slice(0, 10),
    Updated: dataset.modified,
    Collected: period?.join("/"),
  };
  return {
    $: { xmlns: "http://datacite.org/schema/kernel-4" },
    // 10.5072 is the prefix set aside for examples.
    identifier: { $: { identifierType: "DOI" }, _: dataset.doi ?? `10.5072/tessel.${dataset.id}` },
    creators: { creator: { creatorName: publisherOf(site, dataset) } },
    titles: { title: wordings.map(([language, { title }]) => ({ $: { "xml:lang": language }, _: title })) },
    publisher: publisherOf(site, dataset),
    resourceType: { $: { resourceTypeGeneral: dataset.type ?? "Dataset" } },
    subjects: { subject: dataset.keywords },
    dates: {
      date: Object.entries(dates).flatMap(([type, date]) => (date ? { $: { dateType: type }, _: date } : [])),
    },
    language: "en",
    relatedIdentifiers: {
      relatedIdentifier: filesOf(site, dataset).map(({ url }) => ({
        $: { relatedIdentifierType: "URL", relationType: "HasPart" },
        _: url,
      })),
    },
    rightsList: {
      rights: { $: { rightsURI: licence.url, rightsIdentifier: licence.id }, _: licence.title },
    },
    descriptions: {
      description: wordings.map(([language, { description }]) => ({
        $: { "xml:lang": language, descriptionType: "Abstract" },
        _: description,
      })),
    },
    ...(box && { geoLocations: { geoLocation: { geoLocationBox: box } } }),
  };
}

export const oaiPmh: Protocol = {
  path: "/oai",
  answer(site, { pathname, searchParams }) {
    if (pathname !== "/oai") return undefined;
    const verb = searchParams.get("verb") ?? "";
    const reply = (content: object): string =>
      xml({
        "OAI-PMH": {
          $: { xmlns: "http://www.openarchives.org/OAI/2.0/" },
          responseDate: new Date().toISOString(),
          ...content,
        },
      });

    if (verb === "Identify")
      return reply({ Identify: { repositoryName: site.plan.name, deletedRecord: "persistent" } });
    if (verb === "ListMetadataFormats")
      return reply({ [verb]: { metadataFormat: { metadataPrefix: "oai_datacite" } } });
    if (verb !== "ListRecords" && verb !== "GetRecord") return reply({ error: { $: { code: "badVerb" } } });

    const header = ({ id, modified }: Published) => ({
      identifier: `oai:tessel.example.org:${id}`,
      datestamp: modified,
    });
    const record = [
      ...site.datasets.map((each) => ({
        header: header(each),
        metadata: { resource: datacite(site, each) },
      })),
      ...site.removed.map((each) => ({ header: { $: { status: "deleted" }, ...header(each) } })),
    ].filter(({ header }) =>
      verb === "GetRecord"
        ? header.identifier === searchParams.get("identifier")
        : header.datestamp >= (searchParams.get("from") ?? ""),
    );
    return reply(record.length ? { [verb]: { record } } : { error: { $: { code: "noRecordsMatch" } } });
  },
};
