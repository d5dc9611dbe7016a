export const portalSources = {
  noIdentifier: "The record has no identifier. Give it one at the source.",
  arcgisPortal: {
    needsScope:
      "ArcGIS Online holds everyone's items. Give an organisation's address, such as https://example.maps.arcgis.com, or a group's page.",
    noOrganisation:
      "This address names no organisation that is open to visitors. Give a group's page, or add a token to the repository's credentials.",
    notASearch: "The source's reply is not an ArcGIS search result.",
    otherType: 'Its type is "{type}", which is not among the types to keep',
    notPublic: "It is not shared with everyone",
    richer:
      "The portal's own search gives each item's tags, terms of use, categories and extent, and lists files as well as services.",
    onlyGroup: "Only this group's items, each with its tags, terms of use, categories and extent.",
  },
  nada: {
    notAList: "The source's reply is not a NADA search result. NADA also sends none when its search fails.",
    notAStudy: "The source's reply does not describe the study.",
    reported: "NADA reported an error: {said}.",
    otherType: 'Its type is "{type}", which is not among the types to keep',
    unpublished: "It is not published",
    richer:
      "NADA's own API gives each study's whole description, with its terms of access and its documents.",
  },
  opendatasoft: {
    needsScope:
      "This hub repeats the datasets of many portals. Give one portal's address, such as https://example.opendatasoft.com, or a search of the hub with a filter, such as ?refine.publisher=Example.",
    notAList: "The source's reply is not a list of Opendatasoft datasets.",
    refused: "The portal refused the query: {said}",
    quotaSpent: "The portal's quota of requests is spent until {time}.",
    addKey: "An API key in the repository's credentials may have a larger one.",
    notPublic: "Only some of the portal's users may see it",
    federated: "It is another portal's dataset",
    richer:
      "The portal's own API gives columns and custom fields that its DCAT feed leaves out, and can list changes alone.",
  },
  socrata: {
    needsScope:
      "This host searches every Socrata portal. Give one portal's address, or name it, as in https://api.us.socrata.com/api/catalog/v1?domains=data.example.org.",
    notAList: "The source's reply is not a list of Socrata assets.",
    otherType: "A {type}, not a dataset",
    view: "A view of another dataset",
    communityView: "A view that a visitor made",
    hidden: "Its publisher hides it from other catalogs",
    richer:
      "The portal's own API gives columns and custom fields that its data.json leaves out, and can list changes alone.",
  },
} as const;
