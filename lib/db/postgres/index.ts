import { PrismaPg } from "@prisma/adapter-pg";
import type { SqlDriverAdapter, Transaction } from "@prisma/driver-adapter-utils";
import pg from "pg";
import { log } from "@/lib/log";
import type { Dialect } from "../dialect";
import { PrismaClient } from "../generated/postgresql/client";
import { assertOpen, type TransactionScope } from "../transaction-scope";
import { postgresSql } from "./sql";

/** A worker that freezes inside a transaction must not keep its locks for longer than its lease. */
const IDLE_TRANSACTION_MS = 20_000;

export function openPostgres(url: string, scope: TransactionScope): Dialect {
  const pool = new pg.Pool({
    connectionString: url,
    max: 12,
    connectionTimeoutMillis: 30_000,
    keepAlive: true,
    idle_in_transaction_session_timeout: IDLE_TRANSACTION_MS,
  });
  // An unheard error event would end the process; the query that was running fails by itself.
  const onError = (error: Error): void => log().warn({ err: error.message }, "lost a database connection");
  pool.on("error", () => {}).on("connect", (connection) => connection.on("error", onError));

  const factory = new PrismaPg(pool);
  const client = new PrismaClient({
    adapter: {
      provider: factory.provider,
      adapterName: factory.adapterName,
      connect: async () => shareConnection(await factory.connect(), scope),
    },
    transactionOptions: { maxWait: 120_000, timeout: 120_000 },
  });

  return {
    provider: "postgresql",
    // Both clients come from one schema, and the code uses only what they share.
    client: client as unknown as Dialect["client"],
    sql: postgresSql(pool),
    dayOf: (column) => `(${column}::date - DATE '1970-01-01')`,
    outwait: (name) => postgresSql(pool).lock(name),
    async snapshot(read) {
      const connection = await pool.connect();
      try {
        await connection.query(
          "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL idle_in_transaction_session_timeout = 0",
        );
        return await read(postgresSql(connection));
      } finally {
        connection.release(true);
      }
    },
    async close() {
      await client.$disconnect();
      await pool.end();
    },
  };
}

/** Makes each transaction's connection available for plain SQL. */
function shareConnection(adapter: SqlDriverAdapter, scope: TransactionScope): SqlDriverAdapter {
  const start = adapter.startTransaction.bind(adapter);
  adapter.startTransaction = async (level) => {
    const state = scope.getStore() ?? {};
    const transaction = (await start(level)) as Transaction & { client: pg.PoolClient };
    state.open = true;
    state.sql = postgresSql(transaction.client, () => assertOpen(state));
    for (const ending of ["commit", "rollback"] as const) {
      const end = transaction[ending].bind(transaction);
      transaction[ending] = () => {
        state.open = false;
        return end();
      };
    }
    return transaction;
  };
  return adapter;
}
