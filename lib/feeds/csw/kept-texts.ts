import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { type Changes, type Consumer, followInMemory } from "@/lib/follower/follow";
import { clueIn, likeTest } from "@/lib/search/filter/like";
import type { DocumentTest } from "@/lib/search/filter/tree";
import { PROPERTIES, type PropertyName } from "./properties";

const KEPT: readonly PropertyName[] = ["Title", "Subject", "Abstract"];
/** The abstracts of about 100,000 datasets. A property that outgrows it is sought in the database again. */
const MOST_CHARACTERS = 2 ** 27;

/** No stored text holds it. */
const SEPARATOR = "\0";

/** By dataset key, all of a property's values in one string, which takes a fraction of an array's memory. */
class Column {
  readonly #texts: string[] = [];
  characters = 0;

  set(key: number, values: unknown[]): void {
    const texts = this.#texts;
    // Patterns ignore case, and a clue is found many times faster where it need not.
    const text = values.join(SEPARATOR).replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
    while (texts.length < key) texts.push("");
    this.characters += text.length - (texts[key]?.length ?? 0);
    texts[key] = text;
  }

  keysLike(pattern: string): number[] {
    const [clue = "", fits] = [clueIn(pattern), likeTest(pattern)];
    const keys: number[] = [];
    this.#texts.forEach((text, key) => {
      if (!text || !text.includes(clue)) return;
      if (text.includes(SEPARATOR) ? text.split(SEPARATOR).some(fits) : fits(text)) keys.push(key);
    });
    return keys;
  }
}

/** The properties that clients search most. A process keeps them once it has been asked about one. */
export class KeptTexts implements Consumer {
  version = 0;
  readonly columns = new Map(KEPT.map((name) => [name, new Column()]));

  constructor(private readonly mostCharacters = MOST_CHARACTERS) {}

  async take(changes: Changes): Promise<number> {
    const rows = await changes.execute();
    const datasets = await readPublicDatasets({ keys: rows.map(({ datasetKey }) => datasetKey) });
    const byKey = new Map(datasets.map((dataset) => [dataset.key, dataset]));
    for (const { datasetKey: key, version } of rows) {
      const dataset = byKey.get(key);
      for (const [name, column] of this.columns) {
        column.set(key, dataset ? PROPERTIES[name].valuesOf(dataset.document, dataset) : []);
        if (column.characters > this.mostCharacters) this.columns.delete(name);
      }
      this.version = version;
    }
    return rows.length;
  }
}

const currentTexts = followInMemory("csw", () => new KeptTexts());

/** Undefined where the property is not kept. */
export async function keptKeysPassing({ property, like = "%" }: DocumentTest): Promise<number[] | undefined> {
  const name = KEPT.find((kept) => kept === property);
  return name && (await currentTexts()).columns.get(name)?.keysLike(like);
}
