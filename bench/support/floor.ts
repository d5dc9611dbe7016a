// The floor: the least that any harvester must do. It fetches, parses, and durably stores and indexes each package.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import Database from "better-sqlite3";

interface Package {
  id: string;
  title: string;
  notes: string;
  tags: { name: string }[];
}

const { urls } = (await json(process.stdin)) as { urls: string[] };
const start = performance.now();

const database = new Database(join(process.env.HARVEST_DATA_DIR ?? "", `floor-${randomUUID()}.sqlite`));
database.exec(`
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  CREATE TABLE packages (id TEXT PRIMARY KEY, body TEXT);
  CREATE VIRTUAL TABLE words USING fts5(title, notes, tags)`);
const store = database.prepare("INSERT INTO packages VALUES (?, ?)");
const index = database.prepare("INSERT INTO words VALUES (?, ?, ?)");
const storePage = database.transaction((packages: Package[]) => {
  for (const found of packages) {
    store.run(found.id, JSON.stringify(found));
    index.run(found.title, found.notes, found.tags.map((tag) => tag.name).join(" "));
  }
});

for (const url of urls)
  storePage(((await (await fetch(url)).json()) as { result: { results: Package[] } }).result.results);
database.close();
console.log((performance.now() - start) / 1000);
