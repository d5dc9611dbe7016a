import type { ENGLISH_PAGES } from "./en/pages";

export type Area = keyof typeof ENGLISH_PAGES;

/** The areas of the pages' catalog that a browser is sent. One that only server components use is in no list. */
export const AREAS = {
  everyone: ["common", "dataset", "explorer", "format", "problems", "search", "shell", "signIn", "terms"],
  signedIn: ["signedIn"],
  staff: [
    "account",
    "admin",
    "approvals",
    "curation",
    "datastore",
    "history",
    "jobs",
    "repositories",
    "signedIn",
    "staff",
  ],
} satisfies Record<string, Area[]>;
