export const db = {
  cannotOpen: "The database that {setting} names cannot be opened ({cause}).",
  noAnswer: "no answer",
  newerRelease:
    "This data was written by a newer release of Harvest Manager (it has migration {migration}), so upgrade before opening it.",
  locked: "Another process has kept the database locked for a minute.",
} as const;
