export const review = {
  notACopy: "{id} is not, or is no longer, a copy of that dataset.",
  decision: {
    subject: "That decision",
    undone: "Undone",
    noSuchDatasets: "None of those datasets exists.",
    alreadyUndone: "That decision has already been undone.",
    changedNothing: "That decision changed nothing.",
    notFound: "That decision does not exist, or is too old to undo.",
    overtaken:
      "That decision cannot be undone. {count, plural, one {Its dataset has} other {All of its datasets have}} changed or been decided again since.",
  },
  did: {
    approve: "Approved {count, plural, one {# dataset} other {# datasets}}",
    reject: "Rejected {count, plural, one {# dataset} other {# datasets}}",
    confirmWithdrawal: "Confirmed the withdrawal of {count, plural, one {# dataset} other {# datasets}}",
    dismissWithdrawal: "Dismissed the withdrawal of {count, plural, one {# dataset} other {# datasets}}",
  },
  undid: {
    approve: "Undid the approval of {count, plural, one {# dataset} other {# datasets}}",
    reject: "Undid the rejection of {count, plural, one {# dataset} other {# datasets}}",
    confirmWithdrawal: "Undid the withdrawal of {count, plural, one {# dataset} other {# datasets}}",
    dismissWithdrawal: "Held again the withdrawal of {count, plural, one {# dataset} other {# datasets}}",
  },
  override: {
    takenDown: "That dataset has been taken down.",
    set: "Overrode a dataset's {set}",
    lifted: "Removed the override of a dataset's {lifted}",
    setAndLifted: "Overrode a dataset's {set}. Removed the override of a dataset's {lifted}",
    invalid: "The override of {field} needs correcting. {fault}",
    unreadable: "Write dates as 2024-03-31 and links in full, with https://.",
  },
  relink: {
    subject: "The list of matches",
    matches: "Matches",
    beingHarvested: "{name} is being harvested, so re-link when that has ended.",
    done: "Re-linked {count, plural, one {# dataset} other {# datasets}} of {name}",
  },
  takedown: {
    takenDown: "Took down {count, plural, one {# dataset} other {# datasets}}: {reason}",
    takenDownAndErased: "Took down and erased {count, plural, one {# dataset} other {# datasets}}: {reason}",
    erased: "Erased {count, plural, one {# dataset} other {# datasets}}: {reason}",
  },
} as const;
