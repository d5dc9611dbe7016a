// Writes the SQL for whatever changed in the schema since the last migration, for both databases.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { migrationSql, PROVIDERS, SCHEMA_FILE } from "./prisma-schema";

const MIGRATED_SCHEMA = "prisma/migrations/migrated.prisma";

const name = process.argv[2];
if (!name || !/^[a-z_]+$/.test(name))
  throw new Error("Name the migration, as in: npm run db:migration add_labels");

const from = existsSync(MIGRATED_SCHEMA) ? readFileSync(MIGRATED_SCHEMA, "utf8") : undefined;
const to = readFileSync(SCHEMA_FILE, "utf8");
for (const provider of PROVIDERS) {
  const folder = `prisma/migrations/${provider}`;
  const number = from ? readdirSync(folder).length + 1 : 1;
  const file = `${folder}/${String(number).padStart(4, "0")}_${name}.sql`;
  writeFileSync(file, await migrationSql(provider, from, to));
  console.log(file);
}
writeFileSync(MIGRATED_SCHEMA, to);
