import type { SqlDriverAdapter, Transaction } from "@prisma/driver-adapter-utils";
import type { PoolClient } from "pg";
import type { Dialect } from "../dialect";
import { PrismaClient } from "../generated/postgresql/client";
import { whileOpen, type TransactionScope } from "../transaction-scope";
import type { Driver } from "./driver";
import { postgresSql } from "./sql";

export function openPostgres(url: string, scope: TransactionScope): Dialect {
  // Loaded only here, since it would slow every command on SQLite.
  const driver = import("./driver").then(({ openDriver }) => openDriver(url));
  const pooled = postgresSql(async (...request) => {
    const { on, pool } = await driver;
    return on(pool)(...request);
  });
  const client = new PrismaClient({
    adapter: {
      provider: "postgres",
      adapterName: "harvest-manager-postgres",
      connect: async () => shareConnections(await driver, scope),
    },
    transactionOptions: { maxWait: 120_000, timeout: 120_000 },
  });

  return {
    provider: "postgresql",
    // Both clients come from one schema, and the code uses only what they share.
    client: client as unknown as Dialect["client"],
    sql: pooled,
    waitForSharedLocks: (name) => pooled.lock(name),
    async snapshot(read) {
      const { on, pool } = await driver;
      const connection = await pool.connect();
      try {
        // A migration locks tables in its own order, so the two could deadlock. The lock ends with the connection.
        await connection.query("SELECT pg_advisory_lock_shared(hashtextextended('migrations', 0))");
        await connection.query(
          "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL idle_in_transaction_session_timeout = 0",
        );
        return await read(postgresSql(on(connection)));
      } finally {
        connection.release(true);
      }
    },
    async listen(channel, { signal, onMessage, onError }) {
      const connection = await (await driver).pool.connect();
      if (signal.aborted) return connection.release();
      signal.addEventListener("abort", () => connection.release(true));
      connection.on("error", onError).on("notification", ({ payload = "" }) => onMessage(payload));
      await connection.query(`LISTEN ${connection.escapeIdentifier(channel)}`);
    },
    async close() {
      await client.$disconnect();
      await (await driver).pool.end();
    },
  };
}

/** Makes each transaction's connection available for plain SQL. */
async function shareConnections(driver: Driver, scope: TransactionScope): Promise<SqlDriverAdapter> {
  const adapter = await driver.adapter.connect();
  const start = adapter.startTransaction.bind(adapter);
  adapter.startTransaction = async (level) => {
    const state = scope.getStore() ?? {};
    const transaction = (await start(level)) as Transaction & { client: PoolClient };
    state.open = true;
    state.sql = whileOpen(state, postgresSql(driver.on(transaction.client)));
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
