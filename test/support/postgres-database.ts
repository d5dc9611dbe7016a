import { randomBytes } from "node:crypto";
import pg from "pg";

async function administer(server: string, statement: string) {
  const client = new pg.Client(server);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

export async function createPostgresDatabase(server: string) {
  const name = `test_${randomBytes(6).toString("hex")}`;
  await administer(server, `CREATE DATABASE ${name}`);
  return {
    url: new URL(`/${name}`, server).href,
    drop: () => administer(server, `DROP DATABASE ${name} WITH (FORCE)`),
  };
}
