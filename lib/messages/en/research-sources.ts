export const researchSources = {
  dataverse: {
    notASearch: "The source's reply is not a Dataverse search result.",
    richer:
      "Dataverse's own API gives each file with its size, checksum and terms, and every metadata block. Its Dublin Core and DataCite exports have neither.",
    onlyCollection: "Only this collection, and those within it.",
    noVersion: "Dataverse sent no published version of the dataset.",
  },
  invenio: {
    notASearch: "The source's reply is not an InvenioRDM search result.",
    otherType: 'Its type is "{type}", which is not among the types to keep',
    notPublic: "It is not public",
    richer:
      "The REST API gives each file with its size and checksum, and keeps a record's versions as one dataset. Its Dublin Core and DataCite exports list no files.",
    onlyCommunity: "Only this community.",
    noScope:
      "Zenodo holds millions of records from everyone. Give a community's address, such as https://zenodo.org/communities/example, or a search's.",
  },
  datacite: {
    notASearch: "The source's reply is not a list of DataCite DOIs.",
    otherType: 'Its type is "{type}", which is not among the types to keep',
    richer:
      "The REST API leaves out what is no dataset before it is sent, and gives landing pages, which OAI-PMH does not.",
    noScope:
      "DataCite holds the DOIs of thousands of repositories. Give one repository's address, such as https://api.datacite.org/dois?client-id=dryad.dryad.",
    version: "A version of a dataset that has a DOI of its own",
    file: "A file of a dataset that has a DOI of its own",
  },
  pxweb: {
    notAList: "The source's reply is not a list of PxWeb tables.",
    richer: "PxWeb's API lists every table, with its subjects, variables and period.",
    olderVersion:
      "This is the older of the site's two APIs. It gives less, and needs a request for each table.",
    notAConfig: "The source's reply is not the configuration of a PxWeb API.",
    noSuchLanguage: 'The source has no language "{language}". It has {languages}.',
    unknownNode: "It has no id, or is neither a table nor a folder. Correct it at the source.",
    tooDeep: "It lies more than {levels} levels deep.",
  },
} as const;
