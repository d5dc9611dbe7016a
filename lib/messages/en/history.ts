export const history = {
  noSuchJob: "That job does not exist.",
  period: {
    backwards: "The period ends before it begins.",
    tooLong: "The figures cover at most three years, so choose a shorter period.",
  },
  undo: {
    done: "Undid a run of {name}, which put back {count, plural, one {# dataset} other {# datasets}}",
    revisionsAreGone: "That run is too old: the revisions that it replaced are no longer kept.",
    alreadyUndone: "That run has already been undone.",
    recordsAreGone: "That run is too old: its list of records is no longer kept.",
    runUnderWay: "The repository has a run under way, so cancel it or let it end first.",
    repositoryDeleted: "The repository is deleted, so restore it first.",
    changedNothing: "That run changed nothing.",
    relinked: "Some of that run's datasets have been re-linked since, so it cannot be undone.",
    laterRun: "A later run has changed this repository's datasets, so undo that one first.",
    nothingStands: "Nothing that the run did still stands, so there is nothing to undo.",
  },
} as const;
