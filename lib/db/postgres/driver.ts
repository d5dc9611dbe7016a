import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { log } from "@/lib/log";
import type { Send } from "./sql";

/** A worker that freezes inside a transaction must not keep its locks for longer than its lease. */
const IDLE_TRANSACTION_MS = 20_000;

/**
 * With the stock costs, which are a spinning disk's, the planner reads a whole table to find 500 of its keys.
 * LZ4, where the server has it, packs a revision several times faster than the stock method.
 */
const TUNING = `SET random_page_cost = 1.1; SET jit = off;
  SELECT set_config(name, 'lz4', false) FROM pg_settings
  WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)`;

const { builtins } = pg.types;
const PARSERS = new Map<number, (text: string) => unknown>([
  [builtins.INT8, Number],
  [builtins.NUMERIC, Number],
  // The driver would read a time in the machine's zone, and the columns hold UTC.
  [builtins.TIMESTAMP, (text) => new Date(`${text.replace(" ", "T")}Z`)],
]);
const types = {
  getTypeParser: (type: number) => PARSERS.get(type) ?? pg.types.getTypeParser(type),
} as pg.CustomTypesConfig;

export interface Driver {
  pool: pg.Pool;
  adapter: PrismaPg;
  on(connection: pg.Pool | pg.PoolClient): Send;
}

export function openDriver(url: string): Driver {
  const pool = new pg.Pool({
    connectionString: url,
    max: 12,
    connectionTimeoutMillis: 30_000,
    keepAlive: true,
    idle_in_transaction_session_timeout: IDLE_TRANSACTION_MS,
    onConnect: (connection) => connection.query(TUNING),
  });
  // An unheard error event would end the process; the query that was running fails by itself.
  const onError = (error: Error): void => log().warn({ err: error.message }, "lost a database connection");
  pool.on("error", () => {}).on("connect", (connection) => connection.on("error", onError));

  return {
    pool,
    adapter: new PrismaPg(pool),
    on: (connection) => (text, values) => connection.query({ text, values, types }),
  };
}
