export const approvals = {
  description: "What waits for your decision before the catalog changes.",
  keyboardShortcuts: "Keyboard shortcuts",
  list: {
    rejectedAt: "Rejected <time></time>",
    harvestedAt: "Harvested <time></time>",
    select: "Select",
    selectAllMatching: "Select all matching",
    showOnly: "Show only the {count, number} of {repository}",
    waitingCount: "{count, number} waiting",
    buttonsAbove: "The buttons above the list act on what is ticked.",
  },
  inbox: {
    noMatch: "Nothing here matches",
    searchTitles: "Search titles",
    unknownRepository: "A repository with nothing here",
    showAllRuns: "From one run only: show all runs",
    whatWaits: "What waits",
    tabs: {
      repositories: "Repositories",
      new: "New<wideOnly> datasets</wideOnly>",
      changed: "Changes",
      held: "Held<wideOnly> withdrawals</wideOnly>",
      rejected: "Rejected",
    },
    empty: {
      rejected: {
        title: "Nothing is rejected",
        text: "A dataset or a change that you reject is listed here, where you can still approve it.",
      },
      new: {
        title: "No new dataset is waiting",
        text: "Harvested datasets appear here, and stay hidden from visitors until you approve them.",
      },
      changed: {
        title: "No change is waiting",
        text: "When a published dataset changes at its source, the approved version stays public until you decide here.",
      },
      held: {
        title: "No withdrawal is held",
        text: "When many of its datasets vanish from a source at once, they stay public until you decide here.",
      },
    },
  },
  repositories: {
    deletedAt: "Deleted <time></time>",
    registeredAt: "Registered <time></time>",
    deletedGroup: "Deleted, with datasets to keep or withdraw",
    emptyTitle: "No repository is waiting",
    emptyText:
      "A repository appears here when a publisher registers it, changes where it points, or deletes it.",
    acceptAndQueue: "Accept and queue",
    deletedEffect:
      "It has {count, plural, one {# dataset} other {# datasets}}. Whatever is published stays public until you decide.",
    queueEffect: "Queueing accepts it. From then on it is harvested on its schedule.",
    credentialsSaved: "Saved",
    options: "Options",
    previewItsDatasets: "Preview its datasets",
  },
  question: {
    title: "{verdict}: {count, plural, one {# dataset} other {# datasets}}",
    titleForAll: "{verdict}: all {count, plural, one {# dataset} other {# datasets}} that match",
    laterArrivals: "Anything that arrived after you loaded the list keeps waiting. You can undo this.",
    reasonHint: "The publisher sees this. Ctrl+Enter sends it.",
  },
  verdicts: {
    approve: {
      label: "Approve",
      effect: "Visitors will see what you approve.",
      doing:
        "Approving {count, plural, one {# dataset} other {# datasets}}. This carries on if you leave the page.",
      done: "Approved {count, plural, one {# dataset} other {# datasets}}.",
    },
    reject: {
      label: "Reject",
      effect:
        "A record stays rejected until it changes at its source. A version that was approved earlier stays public.",
      doing:
        "Rejecting {count, plural, one {# dataset} other {# datasets}}. This carries on if you leave the page.",
      done: "Rejected {count, plural, one {# dataset} other {# datasets}}.",
    },
    "confirm-withdrawal": {
      label: "Confirm withdrawal",
      effect: "They will leave search, the feeds and the datastore.",
      doing:
        "Withdrawing {count, plural, one {# dataset} other {# datasets}}. This carries on if you leave the page.",
      done: "Withdrew {count, plural, one {# dataset} other {# datasets}}.",
    },
    "dismiss-withdrawal": {
      label: "Dismiss",
      effect: "They stay in the catalog.",
      doing:
        "Keeping {count, plural, one {# dataset} other {# datasets}}. This carries on if you leave the page.",
      done: "Kept {count, plural, one {# dataset} other {# datasets}}.",
    },
  },
  panel: {
    rejectedBy: "Rejected by {name}",
    rejectedByUnknown: "Rejected by an administrator",
    datasetPage: "Dataset page",
    onlyThisRun: "List only this run",
    held: "The source stopped listing this dataset, in a run that lost a large share of its records. Confirm if they are really gone, or dismiss if the source was at fault.",
    changedAgain: "This dataset changed again after the list was loaded. Reload the page to decide on it.",
    overridden: "Visitors will keep seeing a curator’s value for: {fields}.",
    whatChanged: "What changed",
    onlyOriginal: "No field differs, but the source’s original record does. Visitors can download that.",
    inOriginal: "{count, plural, one {# change} other {# changes}} in the original record",
    moreChanges: "And {count, plural, one {# more change} other {# more changes}}.",
    wholeRecord: "The whole record",
  },
  decision: {
    passedOver:
      "Passed over {count, plural, one {# dataset} other {# datasets}} that changed or got a decision after the list was loaded.",
    undoing: "Undoing the decision.",
    lastDecision: "Last decision",
    datasetsDone: "Datasets done",
    doneCount: "{count, number} done",
    undoEarlier: "Undo the one before",
    undone: "The decision was undone.",
    partlyUndone:
      "The decision was undone for {restored, plural, one {# dataset} other {# datasets}}, but not for {changedAgain, number} that had changed again.",
  },
  facts: {
    otherFields: "Its other fields",
    differsByFile: "Differs by file",
    files: "Files",
    untitled: "Untitled",
    moreFiles: "and {count, plural, one {# more file} other {# more files}}",
  },
  selection: {
    rejectedCount: "{count, number} rejected",
    selectAll: "Select all {count, number} matching",
    label: "Selection",
    selectPage: "Select these {count, number}",
    allSelected: "All {count, number} matching selected",
  },
} as const;
