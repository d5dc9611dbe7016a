export const history = {
  description: "Every run of every repository, deleted ones included. Days are in UTC.",
  exportCsv: "Export CSV",
  charts: {
    asList: "{title}, as a list",
    series: {
      succeeded: {
        label: "Succeeded",
        value: "{value} succeeded",
      },
      partial: {
        label: "Finished with errors",
        value: "{value} finished with errors",
      },
      failed: {
        label: "Failed",
        value: "{value} failed",
      },
      cancelled: {
        label: "Cancelled",
        value: "{value} cancelled",
      },
      added: {
        label: "Added",
        value: "{value} added",
      },
      updated: {
        label: "Updated",
        value: "{value} updated",
      },
      withdrawn: {
        label: "Withdrawn",
        value: "{value} withdrawn",
      },
      average: {
        label: "Average",
        value: "{value} average",
      },
    },
  },
  attention: {
    mostFailing: "Most failing",
    noneFailing: "No run failed in this period.",
    overdue: "Overdue",
    noneOverdue: "No repository has waited over an hour for its turn.",
    queueNow: "The queue now",
    emptyQueue: "Nothing is running or waiting.",
    oldestQueued: "The oldest was queued",
  },
  figures: {
    defaultPeriod: "The last 30 days",
    scope: "<emphasis>{period}.</emphasis> Dry runs and undone runs count as runs, but their records do not.",
    successRate: "Success rate",
    recordsAdded: "Records added",
    recordsUpdated: "Records updated",
    recordsWithdrawn: "Records withdrawn",
    runsPerDay: "Runs per day",
    recordsPerDay: "Records per day",
    durationOfRun: "Duration of a run",
  },
  filters: {
    withRecords:
      "With records {outcome, select, added {added} updated {updated} withdrawn {withdrawn} other {{outcome}}}",
  },
  runs: {
    undone: "undone",
    noMatchTitle: "No run matches",
    noMatchText: "Drop a filter or choose a longer period.",
    emptyTitle: "Nothing has been harvested yet",
    goToRepositories: "Go to the repositories",
    emptyText: "A run appears here as soon as it is queued.",
    count: "{count, plural, one {# run} other {# runs}}, newest first",
  },
} as const;
