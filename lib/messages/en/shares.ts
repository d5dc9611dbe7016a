export const shares = {
  busy: "{of, select, queries {The datastore is busy with other queries.} downloads {The portal is busy with other downloads.} other {The portal is busy with other readers of its feeds.}} Try again shortly.",
  pastShare:
    "{of, select, queries {Too many table queries} downloads {Too many downloads} other {Too many requests for the whole catalog}} from your address or account are under way. Try again shortly.",
  cancelled: "The request was cancelled.",
} as const;
