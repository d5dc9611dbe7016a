import { z } from "zod";
import { normaliseDate } from "@/lib/model/dates";

export type OaiCode =
  | "badArgument"
  | "badResumptionToken"
  | "badVerb"
  | "cannotDisseminateFormat"
  | "idDoesNotExist"
  | "noRecordsMatch"
  | "noSetHierarchy";

export class OaiError extends Error {
  constructor(
    readonly code: OaiCode,
    message: string,
  ) {
    super(message);
  }
}

const LIST = { required: ["metadataPrefix"], optional: ["from", "until", "set", "resumptionToken"] };
const VERBS = {
  Identify: { required: [], optional: [] },
  ListMetadataFormats: { required: [], optional: ["identifier"] },
  ListSets: { required: [], optional: ["resumptionToken"] },
  GetRecord: { required: ["identifier", "metadataPrefix"], optional: [] },
  ListIdentifiers: LIST,
  ListRecords: LIST,
} satisfies Record<string, { required: string[]; optional: string[] }>;

export type Verb = keyof typeof VERBS;
export type OaiRequest = { verb: Verb } & Partial<Record<string, string>>;

export function readRequest(parameters: URLSearchParams): OaiRequest {
  const [verb = "", second] = parameters.getAll("verb");
  if (!Object.hasOwn(VERBS, verb) || second !== undefined) {
    throw new OaiError("badVerb", `Give one verb: ${Object.keys(VERBS).join(", ")}.`);
  }

  const { required, optional } = VERBS[verb as Verb];
  const names = [...parameters.keys()].filter((name) => name !== "verb");
  const refuse = (message: string): OaiError => new OaiError("badArgument", message);
  for (const name of names) {
    if (![...required, ...optional].includes(name)) throw refuse(`${verb} has no argument ${name}.`);
    if (parameters.getAll(name).length > 1) throw refuse(`The argument ${name} is repeated.`);
  }
  if (names.includes("resumptionToken")) {
    if (names.length > 1) throw refuse("A resumptionToken takes no other argument.");
  } else {
    const missing = required.find((name) => !parameters.get(name));
    if (missing) throw refuse(`${verb} needs the argument ${missing}.`);
  }
  return { ...Object.fromEntries(parameters), verb: verb as Verb };
}

/** What a list holds and how far it has come. All of it travels in the token, so none ever expires. */
const Selection = z.strictObject({
  from: z.number().optional(),
  before: z.number().optional(),
  set: z.string().optional(),
  after: z.string().optional(),
});
export type Selection = z.infer<typeof Selection>;

export function tokenFor(selection: Selection): string {
  return Buffer.from(JSON.stringify(selection)).toString("base64url");
}

export function readSelection({ resumptionToken, from, until, set }: OaiRequest): Selection {
  if (resumptionToken !== undefined) {
    try {
      return Selection.parse(JSON.parse(Buffer.from(resumptionToken, "base64url").toString()));
    } catch {
      throw new OaiError("badResumptionToken", "This repository did not issue that token.");
    }
  }

  const [start, end] = [timeOf("from", from), timeOf("until", until)];
  if (from && until && from.length !== until.length) {
    throw new OaiError("badArgument", "Give from and until at the same granularity.");
  }
  if (from && until && from > until)
    throw new OaiError("badArgument", "The argument from is later than until.");
  // `until` includes the whole of its day or second.
  return {
    from: start,
    before: end === undefined ? undefined : end + (until?.includes("T") ? 1000 : 86_400_000),
    set,
  };
}

function timeOf(name: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (/^\d{4}-\d\d-\d\d(?:T\d\d:\d\d:\d\dZ)?$/.test(value) && normaliseDate(value)) return Date.parse(value);
  throw new OaiError("badArgument", `Write ${name} as 2024-03-01 or 2024-03-01T12:00:00Z.`);
}
