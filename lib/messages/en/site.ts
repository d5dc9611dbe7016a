export const site = {
  badLogo: "The logo must be a PNG, JPEG, WebP or SVG image.",
  noLogo: "This site has no logo.",
  keptForEver: "for ever",
  keptForDays: "{days, plural, one {# day} other {# days}}",
  subject: "The site's configuration",
  newLogo: "A new image",
  revisionsKept: "Old revisions: {time}",
  recordsKept: "Per-record detail: {time}",
  fields: {
    name: "Site name",
    logo: "Logo",
    legalLinks: "Legal links",
    catalogTitle: "Catalog title",
    catalogDescription: "Catalog description",
    publisherName: "Publisher",
    contactEmail: "Contact email",
    lockedFields: "Locked fields",
    retention: "Retention",
  },
  audit: {
    changed: "Changed the site settings: {fields}",
  },
} as const;
