import { z } from "zod";
import { message, type Message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { normaliseDate } from "@/lib/model/text/dates";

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
    why: Message,
  ) {
    super(say(why));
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
    throw new OaiError("badVerb", message("feeds.oai.badVerb", { verbs: Object.keys(VERBS) }));
  }

  const { required, optional } = VERBS[verb as Verb];
  const names = [...parameters.keys()].filter((name) => name !== "verb");
  const refuse = (why: Message): OaiError => new OaiError("badArgument", why);
  for (const name of names) {
    if (![...required, ...optional].includes(name))
      throw refuse(message("feeds.oai.unknownArgument", { verb, name }));
    if (parameters.getAll(name).length > 1) throw refuse(message("feeds.oai.repeatedArgument", { name }));
  }
  if (names.includes("resumptionToken")) {
    if (names.length > 1) throw refuse(message("feeds.oai.tokenNotAlone"));
  } else {
    const missing = required.find((name) => !parameters.get(name));
    if (missing) throw refuse(message("feeds.oai.missingArgument", { verb, name: missing }));
  }
  return { ...Object.fromEntries(parameters), verb: verb as Verb };
}

/** What a list holds and how far it has come. All of it travels in the token, so none ever expires. */
const Selection = z.strictObject({
  metadataPrefix: z.string().optional(),
  from: z.number().optional(),
  before: z.number().optional(),
  set: z.string().optional(),
  after: z.string().optional(),
});
export type Selection = z.infer<typeof Selection>;

export function tokenFor(selection: Selection): string {
  return Buffer.from(JSON.stringify(selection)).toString("base64url");
}

export function readSelection({ resumptionToken, metadataPrefix, from, until, set }: OaiRequest): Selection {
  if (resumptionToken !== undefined) {
    try {
      return Selection.parse(JSON.parse(Buffer.from(resumptionToken, "base64url").toString()));
    } catch {
      throw new OaiError("badResumptionToken", message("feeds.oai.badToken"));
    }
  }

  const [start, end] = [timeOf("from", from), timeOf("until", until)];
  if (from && until && from.length !== until.length) {
    throw new OaiError("badArgument", message("feeds.oai.mixedGranularity"));
  }
  if (from && until && from > until) throw new OaiError("badArgument", message("feeds.oai.fromAfterUntil"));
  // `until` includes the whole of its day or second.
  return {
    metadataPrefix,
    from: start,
    before: end === undefined ? undefined : end + (until?.includes("T") ? 1000 : 86_400_000),
    set,
  };
}

function timeOf(name: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (/^\d{4}-\d\d-\d\d(?:T\d\d:\d\d:\d\dZ)?$/.test(value) && normaliseDate(value)) return Date.parse(value);
  throw new OaiError("badArgument", message("feeds.oai.badTime", { name }));
}
