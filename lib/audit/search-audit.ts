import { setImmediate } from "node:timers/promises";
import { query, type Rows } from "@/lib/db";
import { contains, spaced } from "@/lib/db/expressions";
import { sayStored } from "@/lib/messages/stored";
import { codesSaying } from "@/lib/messages/wording";

const ENTRIES_AT_A_TIME = 2000;
/** A word that more wordings than this hold would rule out too little to be worth asking about. */
const MOST_CODES = 60;
const MOST_WORDS = 4;

type Entry = Pick<Rows.AuditEvent, "id" | "summary" | "actorName">;

/** The ids of the entries whose summary or actor, as people read them, holds a text in any letter case. */
export async function entriesSaying(text: string): Promise<number[]> {
  const wanted = text.trim().toLowerCase();
  const candidates = candidatesFor(wanted).orderBy("id").limit(ENTRIES_AT_A_TIME);
  const found: number[] = [];
  for (let after: number | undefined = 0; after !== undefined;) {
    const entries: Entry[] = await candidates.where("id", ">", after).execute();
    for (const { id, summary, actorName } of entries)
      if (`${sayStored(summary)} ${actorName}`.toLowerCase().includes(wanted)) found.push(id);
    after = entries[ENTRIES_AT_A_TIME - 1]?.id;
    // SQLite answers without waiting, so other requests get their turn only here.
    await setImmediate();
  }
  return found;
}

/** Summaries are stored as codes, so each word must be either in what is stored or in the wording of its code. */
function candidatesFor(wanted: string) {
  let entries = query.selectFrom("AuditEvent").select(["id", "summary", "actorName"]);
  // Only ASCII letters and digits are stored as they are shown, and have the same lower case in both databases.
  const clues = (wanted.match(/[a-z]+|\d+/g) ?? [])
    .map((word) => ({ word, codes: codesSaying(word) }))
    .filter(({ codes }) => codes.length <= MOST_CODES)
    .sort((a, b) => a.codes.length - b.codes.length || b.word.length - a.word.length);
  for (const { word, codes } of clues.slice(0, MOST_WORDS)) {
    entries = entries.where((eb) =>
      eb.or([
        contains(spaced(eb.ref("summary"), eb.ref("actorName")), word),
        ...codes.map((code) => eb("summary", "like", `%"${code}"%`)),
      ]),
    );
  }
  return entries;
}
