export const jobs = {
  subject: "That run of {name}",
  fields: { status: "Status", undone: "Undone", confirmed: "Confirmed withdrawals" },
  notFound: "That job does not exist.",
  hasEnded: "That job has already ended.",
  noRepository: "That repository does not exist.",
  isDeleted: "{name} is deleted, so restore it first.",
  isLive: "{name} is already queued or running.",
  needsReview: "{name} must be reviewed and queued before a re-import.",
  hasChanged: "{name} has changed since you loaded it, so review it again.",
  accepted: {
    title: "{name} was accepted",
    body: "An administrator reviewed the repository and queued it for harvest.",
  },
  audit: {
    queued:
      "Queued a {kind, select, dryRun {dry run} reimport {re-import} full {full harvest} other {regular harvest}} of {name}",
    accepted: "Accepted {name}",
    cancelled: "Cancelled a run of {name}",
  },
} as const;
