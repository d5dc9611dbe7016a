export interface UpdateFrequency {
  /** What a dataset's page shows. */
  name: string;
  /** In the EU's code list, for DCAT-AP. */
  code: string;
  /** As DCAT-US writes it. */
  interval?: string;
}

const TABLE: [name: string, code: string, interval?: string, ...otherNames: string[]][] = [
  ["continuous", "CONT", "R/PT1S", "UPDATE_CONT", "continual"],
  ["hourly", "HOURLY", "R/PT1H"],
  ["daily", "DAILY", "R/P1D"],
  ["weekly", "WEEKLY", "R/P1W"],
  ["every two weeks", "BIWEEKLY", "R/P2W", "fortnightly"],
  ["twice a month", "MONTHLY_2", "R/P0.5M", "semimonthly"],
  ["monthly", "MONTHLY", "R/P1M"],
  ["every two months", "BIMONTHLY", "R/P2M"],
  ["quarterly", "QUARTERLY", "R/P3M"],
  ["twice a year", "ANNUAL_2", "R/P6M", "semiannual", "biannually"],
  ["annual", "ANNUAL", "R/P1Y", "annually", "yearly"],
  ["every two years", "BIENNIAL", "R/P2Y"],
  ["every three years", "TRIENNIAL", "R/P3Y"],
  ["every ten years", "DECENNIAL", "R/P10Y"],
  ["irregular", "IRREG", "irregular"],
  ["as needed", "AS_NEEDED", undefined, "asNeeded"],
  ["never", "NEVER"],
  ["unknown", "UNKNOWN"],
];

const BY_SPELLING = new Map(
  TABLE.flatMap((row) => {
    const [name, code, interval] = row;
    return row.flatMap((spelling) =>
      spelling ? [[spelling.toLowerCase(), { name, code, interval }] as const] : [],
    );
  }),
);

/** Finds a frequency by its name, its code or its interval. */
export function findFrequency(term: string | undefined): UpdateFrequency | undefined {
  return BY_SPELLING.get(term?.trim().toLowerCase() ?? "");
}
