import type { AsyncLocalStorage } from "node:async_hooks";
import type { TransactionSql } from "./dialect";

/** Prisma hides a transaction's connection, so the adapter that opens it leaves it here. */
export type TransactionScope = AsyncLocalStorage<{ sql?: TransactionSql; open?: boolean }>;

/** After a time-out Prisma rolls back, and a late statement would otherwise run outside the transaction. */
export function whileOpen<Methods extends object>(
  transaction: { open?: boolean },
  methods: Methods,
): Methods {
  return new Proxy(methods, {
    get:
      (_, name) =>
      async (...parameters: unknown[]) => {
        if (!transaction.open) throw new Error("This transaction has already ended.");
        return Reflect.apply(Reflect.get(methods, name) as () => unknown, methods, parameters);
      },
  });
}
