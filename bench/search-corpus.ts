import type { DatasetDraft } from "@/lib/model/dataset/dataset";

const COMMONEST = "data annual survey water regional land population transport health energy".split(" ");
const SYLLABLES = "ba ke di lo mu na pe ri so tu va ze fi go hu ja".split(" ");
const VOCABULARY = 50_000;
const FORMATS = ["CSV", "JSON", "PDF", "XLSX", "ZIP", "WMS", "GeoJSON", "XML"];
const LICENSES = ["CC BY 4.0", "CC0", "ODbL", "Open Government Licence"];

/** The same numbers from 0 to 1 on every run. */
export function seededRandom(seed: number): () => number {
  return () => (seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

/** The word of that rank, where 0 is the commonest. */
export function wordOf(rank: number): string {
  return (
    COMMONEST[rank] ?? `${[...rank.toString(16)].map((digit) => SYLLABLES[parseInt(digit, 16)]).join("")}n`
  );
}

/** Words, keywords and publishers follow Zipf's law, so the commonest word is in nearly every dataset. */
export function sampleDataset(number: number, random: () => number): DatasetDraft & { remoteId: string } {
  const rank = (among: number): number => Math.floor((among + 1) ** random()) - 1;
  const words = (count: number): string[] => Array.from({ length: count }, () => wordOf(rank(VOCABULARY)));
  const [west, south] = [random() * 340 - 180, random() * 150 - 80];
  // One in fifty is also listed by the repository that takes the next number.
  const doi = number % 100 === 1 ? number - 1 : number;

  return {
    remoteId: `dataset-${number}`,
    title: words(4 + rank(8)).join(" "),
    description: words(60 + rank(200)).join(" "),
    keywords: words(3 + rank(12)),
    publisher: { name: `Office ${rank(3000)}` },
    license: { title: LICENSES[rank(LICENSES.length)] },
    modified: new Date(Date.UTC(2010, 0) + random() * 5e11).toISOString(),
    identifiers: [`doi:10.5555/${doi}`],
    spatial: { bbox: [west, south, west + random() * 20, south + random() * 10] },
    distributions: Array.from({ length: 1 + rank(5) }, (_, file) => ({
      title: words(3).join(" "),
      format: FORMATS[rank(FORMATS.length)],
      accessUrl: `https://files.example.org/${number}/${file}`,
    })),
  };
}
