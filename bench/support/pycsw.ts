import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { promisify } from "node:util";
import { config } from "@/lib/config";
import type { BoundingBox } from "@/lib/model/dataset/dataset";
import { pycswConfig, PYTHON, wsgi } from "@/test/interop/programs";
import { freePort, until } from "@/test/support/cli";
import { createPostgresDatabase } from "@/test/support/postgres-database";

/** Records that differ in these alone. */
export interface Variant {
  id: string;
  title: string;
  abstract: string;
  bbox: BoundingBox;
  xml: string;
}

// pycsw's own loader would take a quarter of an hour, so it parses one record and the rest are copies of that row.
const LOAD = `
import itertools, json, sys
from sqlalchemy import create_engine
from pycsw.core import admin, config, metadata, repository, util
from pycsw.core.etree import etree
database, context = sys.argv[1], config.StaticContext()
if database.startswith("postgres"):
    create_engine(database).execute("CREATE EXTENSION postgis")
admin.setup_db(database, "records", ".")
records = repository.Repository(database, context, table="records")
variants = map(json.loads, sys.stdin)
first = next(variants)
[parsed] = metadata.parse_record(context, etree.fromstring(first["xml"]), records)
table = records.dataset.__table__
model = {column.name: getattr(parsed, column.name) for column in table.columns}
def row(variant):
    def own(text):
        for name in ("id", "title", "abstract"):
            text = text.replace(first[name], variant[name])
        return text
    box = util.bbox2wktpolygon(",".join(map(str, variant["bbox"])))
    texts = {name: own(model[name]) for name in ("identifier", "title", "abstract", "anytext", "links")}
    return {**model, **texts, "xml": variant["xml"], "wkt_geometry": box}
rows = map(row, itertools.chain([first], variants))
while batch := list(itertools.islice(rows, 2000)):
    records.engine.execute(table.insert(), batch)
with records.engine.begin() as connection:
    connection.execute("ANALYZE")
`;

/** Serves the records from the kind of database that we use. On PostgreSQL it has PostGIS and its text index. */
export async function startPycsw(
  variants: Iterable<Variant>,
): Promise<{ url: string; stop(): Promise<void> }> {
  const folder = join(config().HARVEST_DATA_DIR, "pycsw");
  mkdirSync(folder);
  const postgres = process.env.DATABASE_URL
    ? await createPostgresDatabase(process.env.DATABASE_URL)
    : undefined;
  const database = postgres?.url.replace(/^postgres:/, "postgresql:") ?? `sqlite:///${folder}/records.db`;

  const loading = promisify(execFile)(PYTHON, ["-c", LOAD, database]);
  Readable.from(variants)
    .map((variant) => `${JSON.stringify(variant)}\n`)
    .pipe(loading.child.stdin!);
  await loading;

  const port = await freePort();
  const url = `http://127.0.0.1:${port}/`;
  const env = { ...process.env, PYCSW_CONFIG: join(folder, "pycsw.cfg") };
  writeFileSync(env.PYCSW_CONFIG, pycswConfig(folder, url, database, 500));
  const server = spawn(PYTHON, wsgi("pycsw.wsgi", "application", port), { env, stdio: "ignore" });
  await until("pycsw answers", () => fetch(url).catch(() => false));
  return {
    url,
    async stop() {
      server.kill();
      await once(server, "exit");
      await postgres?.drop();
    },
  };
}
