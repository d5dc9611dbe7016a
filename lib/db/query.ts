import {
  DummyDriver,
  Kysely,
  SqliteAdapter,
  SqliteIntrospector,
  type DatabaseConnection,
  type QueryCreator,
} from "kysely";
import type { Dialect, Sql } from "./dialect";
import { PostgresCompiler } from "./postgres/compiler";
import { SqliteCompiler } from "./sqlite/compiler";
import type { Tables } from "./tables";

/**
 * Kysely, for what Prisma's models are too slow for or cannot say. Its rows are Prisma's on both databases,
 * and `in` takes a list of any length. SQLite knows a time only by its column, so read one that is computed,
 * as by `max`, through `epochMs`.
 */
export type Query = QueryCreator<Tables>;

/** Hands Kysely a connection that is opened, shared and put in a transaction elsewhere. */
class BorrowingDriver extends DummyDriver {
  constructor(private readonly sql: () => Sql) {
    super();
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    return {
      executeQuery: (compiled) => this.sql().execute(compiled),
      streamQuery() {
        throw new Error("Read many rows a page at a time, since a stream would hold the connection.");
      },
    };
  }
}

export function buildQueries<Schema>(
  provider: () => Dialect["provider"],
  sql: () => Sql,
): QueryCreator<Schema> {
  const compilers = { sqlite: new SqliteCompiler(), postgresql: new PostgresCompiler() };
  return new Kysely<Schema>({
    dialect: {
      createDriver: () => new BorrowingDriver(sql),
      createQueryCompiler: () => ({
        compileQuery: (node, id) => compilers[provider()].compileQuery(node, id),
      }),
      // These two differ between the databases only for Kysely's own migrations, which are not used.
      createAdapter: () => new SqliteAdapter(),
      createIntrospector: (kysely) => new SqliteIntrospector(kysely),
    },
  });
}
