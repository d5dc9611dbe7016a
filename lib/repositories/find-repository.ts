import { lockRepository } from "@/lib/catalog/dataset-state";
import type { Prisma, Rows, Transaction } from "@/lib/db";
import { type Actor, ownedBy } from "@/lib/model/actor";
import { DIRECT } from "@/lib/model/direct";
import { AppError } from "@/lib/model/errors";

/** The repositories that an actor manages. An organisation's hand-made datasets sit in a hidden one. */
export function managedBy(actor: Actor): Prisma.RepositoryWhereInput {
  return { ...ownedBy(actor), protocol: { not: DIRECT } };
}

/** Another organisation's repository gets the same answer as one that never was. */
export function noSuchRepository(): AppError {
  return new AppError("not_found", "That repository does not exist.");
}

/** Reads a repository, and keeps others from changing it until the transaction ends. */
export async function takeRepository(tx: Transaction, actor: Actor, id: string): Promise<Rows.Repository> {
  await lockRepository(tx, id);
  const repository = await tx.repository.findFirst({ where: { id, ...managedBy(actor) } });
  if (!repository) throw noSuchRepository();
  return repository;
}

export async function takeLiveRepository(
  tx: Transaction,
  actor: Actor,
  id: string,
): Promise<Rows.Repository> {
  const repository = await takeRepository(tx, actor, id);
  if (repository.deletedAt)
    throw new AppError("conflict", `${repository.name} is deleted; restore it first.`);
  return repository;
}
