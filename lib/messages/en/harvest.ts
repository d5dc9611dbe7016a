const FIELD =
  "{field, select, title {Title} description {Description} translations {Translations} keywords {Keywords} themes {Themes} publisher {Publisher} creators {Creators} contacts {Contacts} license {Licence} rights {Rights} accessRights {Access} issued {Issued} modified {Modified} updateFrequency {Update frequency} version {Version} languages {Languages} spatial {Area} temporal {Period} identifiers {Identifiers} slug {Short name} landingPage {Landing page} distributions {Distributions} extras {Other fields} created {Created} areas {Areas} periods {Periods} lineage {Lineage} contributors {Contributors} relations {Relations} thumbnails {Thumbnails} statements {Other statements} other {{field}}}";

export const harvest = {
  noReason: "No reason was given.",
  record: {
    tooLarge: "The record is larger than the limit of {limit} MB.",
    noIdentifier: "The record has no identifier, or one of over {limit} bytes. Give it one at the source.",
    noFetchStep: "The harvester named this record but has no fetch step.",
    invalid: "{fault}. Correct it at the source.",
    noLink: "A file's address is not a full URL, so the file has no link.",
    partUnread: `What the record gives as “${FIELD}” could not be read, and is left out.`,
    placeholder: `“${FIELD}” has a placeholder, such as n/a or an unfilled template, which is left out.`,
    noFileDate: "A file's date could not be read, and is left out.",
    badBytes:
      "It has bytes that are not text in the encoding that the source declares, or in UTF-8 if it declares none. Correct them, or the declaration, at the source.",
    repeated: "Its identifier was already listed",
    skippedBefore: "It was skipped when it was last read, and has not changed",
    otherFormat: "The stored original is not in this protocol's format: {cause}",
    otherReasons: "Other reasons",
    ourOwn: "It came from this portal in the first place",
    takenDown: "An administrator took it down",
  },
  listing: {
    repeatedPage: "The source sent the same page twice, so its listing cannot be trusted.",
    barren: "The listing does not end: {pages} pages in a row held nothing new.",
    tooManyPages: "The listing does not end: it has run past the limit of {limit} pages.",
    tooManyRecords:
      "The listing does not end: it has run past the limit of {limit} records. An administrator can raise HARVEST_MAX_RECORDS.",
    overrun: "The listing does not end: it announced {total} records and has sent {sent}.",
    noEnd: "The harvester did not say that its listing was complete.",
    fellShort: "The source announced {total} records but listed only {listed}.",
    looksCapped:
      "The listing stops at a round number of records and has not shrunk, so the source may be cutting it off.",
    manyNewcomers: "Over {limit} of them are new here.",
    newcomersUnread:
      "{count, plural, one {# new record} other {# new records}} could not be asked for by name.",
    mayHaveSlipped: "Some datasets were not listed, and may have slipped between two pages.",
  },
  place: {
    reread: "Asked for again, after failing in the last run",
    rechecked: "Asked for by name, since the listing lacks it",
    newcomer: "asked for by name",
    record: "Record {record, number}",
    recordWithin: "Record {record, number}, {within}",
    storedOriginals: "among the stored originals",
  },
  noSuchRepository: "That repository does not exist.",
  preview: {
    tooSlow: "The preview was stopped after {seconds} seconds. A harvest would wait longer.",
    deleted: "The source lists it as deleted",
  },
  run: {
    unexpected: "The source's reply could not be read: {cause}",
    recordsFailed:
      "{count, plural, one {# record} other {# records}} could not be imported. The next run tries again.",
    moreGaps: "{count, plural, one {# more part} other {# more parts}} could not be read either.",
    addressChanged: "The repository's address changed after this job was queued, so queue it again.",
    badOptions: "The options need correcting: {faults}",
    timedOut: "The harvest ran past its limit of {hours} hours.",
  },
  log: {
    nothingWithdrawn: "{cause} Nothing is withdrawn for being absent.",
    notModified: "The source says that nothing has changed.",
    keptAsUnnamed:
      "{count, plural, one {# dataset was not listed, and is kept: it} other {# datasets were not listed, and are kept: each}} may be a record that has no identifier.",
    keptInGaps:
      "{count, plural, one {# dataset was not listed, and is kept: it} other {# datasets were not listed, and are kept: they}} may lie in a part that could not be read.",
    stillThere:
      "The listing lacks {count, plural, one {# dataset that the source still has. It is} other {# datasets that the source still has. They are}} kept.",
    totalDiffers:
      "The source has {total, number} records, where the last run and these changes make {expected, number}. Looking for the difference.",
    checkIsDue: "Looking for records that came or went without a new date.",
    identifiersFailed: "A list of identifiers is not enough. {cause}",
    sharedIdentifier: "A changed record has an identifier that was another's.",
    complete: "The listing is complete.",
    ended: "The listing has ended.",
    failedAreGone:
      "The source no longer has {count, plural, one {# record} other {# records}} that failed in the last run.",
    resumed: "Resumed from its checkpoint, on attempt {attempt}.",
    reimport: "Importing the stored originals again.",
    changesSince: "Asking for records changed since {since}.",
    full: "Listing every record.",
    completeIsDue: "Listing every record, since a complete listing is due.",
    retryFailed:
      "Trying again {count, plural, one {# record} other {# records}} that failed in the last run.",
    restarting: "{reason} Starting the listing again.",
    waiting: "{reason} Trying again at {time}.",
  },
  withdrawal: {
    deleted: "The source says that it was deleted.",
    noLongerADataset: "Its record no longer counts as a dataset.",
    unlisted: "The source no longer lists it.",
  },
  ended: {
    succeeded: "{name} was harvested",
    failed: "The harvest of {name} failed",
    partial: "The harvest of {name} finished with errors",
    counts: "{outcomes}.",
    count:
      "{count, number} {outcome, select, added {added} updated {updated} unchanged {unchanged} withdrawn {withdrawn} held {held} skipped {skipped} other {failed}}",
    nothingChanged: "Nothing had changed.",
    backOff: "That is {failures} failures in a row, and the gap between tries grows with each.",
    held: "{name}: {count, plural, one {# withdrawal is} other {# withdrawals are}} held",
    whyHeld:
      "The source no longer lists these datasets. They stay as they are until an administrator confirms or dismisses their withdrawal.",
  },
} as const;
