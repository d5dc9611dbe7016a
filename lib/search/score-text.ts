import type { CatalogMemory } from "./memory/catalog-memory";
import type { Catalog } from "./memory/follow-catalog";
import type { Postings } from "./memory/postings";
import { FIELD_MARKS, type Field } from "./text/document-terms";
import type { ParsedQuery, Phrase } from "./text/parse-query";

type Found = Record<Field, Int32Array>;

/** A word in the title outweighs the same word in the keywords and the description together. */
const WEIGHTS = { title: 4, keywords: 2, body: 1 };
/** Added for a title that holds the whole query in the order typed. */
const WHOLE_QUERY_WEIGHT = 4;
/** A title of this many characters earns half of the extra weight that the shortest would. */
const SHORT_TITLE = 20;

/** Each dataset's score, by key. It is 0 unless the dataset holds every phrase. */
export async function scoreText({ memory, postings }: Catalog, query: ParsedQuery): Promise<Float32Array> {
  const found: Found[] = [];
  for (const phrase of query.phrases) {
    const fields = await findInFields(postings, phrase);
    if (holderCount(fields) === 0) return new Float32Array(0);
    found.push(fields);
  }
  const inOrder = found.length > 1 ? await postings.keysWith(marked(query.whole, "title")) : [];
  return addUp(memory, found, inOrder);
}

const marked = (phrase: Phrase, field: Field): Phrase => phrase.map((term) => FIELD_MARKS[field] + term);

const holderCount = ({ title, keywords, body }: Found): number =>
  Math.max(title.length, keywords.length, body.length);

async function findInFields(postings: Postings, phrase: Phrase): Promise<Found> {
  const find = (field: Field): Promise<Int32Array> => postings.keysWith(marked(phrase, field));
  const [title, keywords, body] = await Promise.all([find("title"), find("keywords"), find("body")]);
  return { title, keywords, body };
}

function addUp(memory: CatalogMemory, found: Found[], inOrder: Iterable<number>): Float32Array {
  const { size, liveCount, titleLengths } = memory;
  const scores = new Float32Array(size);
  const phrasesHeld = new Uint8Array(size);
  let allRarities = 0;

  found.forEach((fields, earlierPhrases) => {
    const rarity = Math.log(1 + liveCount / holderCount(fields));
    allRarities += rarity;
    for (const field of ["title", "keywords", "body"] as const) {
      const keys = fields[field];
      const weight = rarity * WEIGHTS[field];
      const brevity = field === "title" ? SHORT_TITLE : 0;
      for (let index = 0; index < keys.length; index++) {
        const key = keys[index]!;
        if (phrasesHeld[key]! < earlierPhrases) continue;
        phrasesHeld[key] = earlierPhrases + 1;
        scores[key]! += weight * (1 + brevity / (SHORT_TITLE + titleLengths[key]!));
      }
    }
  });

  for (const key of inOrder) scores[key]! += allRarities * WHOLE_QUERY_WEIGHT;
  for (let key = 0; key < size; key++) if (phrasesHeld[key] !== found.length) scores[key] = 0;
  return scores;
}
