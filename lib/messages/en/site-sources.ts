export const siteSources = {
  erddap: {
    notATable: "The source's reply is not a table of ERDDAP's.",
    notLoaded: "ERDDAP could not load it, so it stays as it was",
    starting: "ERDDAP has been restarted, and lists only the datasets that it has loaded so far.",
    mayBeLoading:
      "The list is shorter than last time, and ERDDAP may still be loading datasets. The next run will tell.",
    richer:
      "ERDDAP's own list has every dataset, with its downloads. Its WMS and its ISO files cover only those that have a position.",
    onlySearch: 'Only the datasets that a search for "{search}" finds.',
  },
  thredds: {
    catalog: "a THREDDS catalog",
    elsewhere: "It is a link to another server's catalog",
    badLink: "A link to a catalog has no address.",
    pastLimit: "It is past the limit of {levels} levels or {catalogs, number} catalogs.",
    richer:
      "The catalog leads to every collection, with its files and services. A WMS or WCS of this server shows one file.",
    onlyBranch: "Only this catalog, and those below it.",
  },
  schemaOrg: {
    sitemap: "a sitemap",
    sitemapUnread: "Could not read the sitemap {path}: {cause}",
    sitemapLost: "A sitemap listed pages under this address last time, and none does now.",
    onlySomeSitemaps: "A preview reads only the first sitemaps.",
    sitemapTooLarge: "It unpacks to more than the limit of {limit} MB.",
    sitemapDamaged: "Its gzip compression is damaged.",
    tooManySitemaps:
      "The site has over {sitemaps, number} sitemaps or {pages, number} pages, which is past the limit.",
    nothingToRead:
      "No sitemap lists pages under this address, and its own page describes no schema.org Dataset.",
    disallowed: "The robots.txt of {host} does not allow reading {path}.",
    robotsUnread: "Nothing may be read from {host} while its robots.txt cannot be. {cause}",
    tooSlow: "The robots.txt of {host} asks for more than {limit} seconds between requests.",
    tooManyLinks: "A dataset in it points to more than the limit of {limit, number} other nodes.",
    page: "page {url}",
    pageDisallowed: "The site's robots.txt does not allow reading the page",
    pageGone: "The sitemap lists the page, but it is gone",
    noDataset: "The page describes no dataset of its own",
    datasetLost: "The page is still listed, but no longer describes a dataset.",
    fromSitemap:
      "Reads the datasets that the site's pages describe for search engines, with a request for each page.",
    onlyPage: "Only the datasets that this page describes.",
  },
} as const;
