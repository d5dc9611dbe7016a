import { lockRepository } from "@/lib/catalog/dataset-state";
import type { Prisma, Transaction } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { type Actor, scope } from "@/lib/model/account/actor";
import type { Action } from "@/lib/model/account/permissions";
import { DIRECT } from "@/lib/model/dataset/direct";
import { AppError } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import { editableRepository, type OwnedRepository } from "./editable-repository";

/** The repositories on which an actor may do this. An organisation's hand-made datasets sit in a hidden one. */
export function managedBy(actor: Actor, action: Action): Prisma.RepositoryWhereInput {
  return { ...scope(actor, action), protocol: { not: DIRECT } };
}

/** Another organisation's repository gets the same answer as one that never was. */
export function noSuchRepository(): AppError {
  return new AppError("not_found", message("repositories.notFound"));
}

/** People's changes to repositories take turns, so that two cannot each find a source free and both claim it. */
export function takeTurn(tx: Transaction): Promise<void> {
  return tx.sql.lock("repositories");
}

/** Reads a repository as its writer last saw it, and keeps others from changing it until the transaction ends. */
export async function takeRepository(
  tx: Transaction,
  actor: Actor,
  action: Action,
  id: string,
  ifMatch?: IfMatch,
): Promise<OwnedRepository> {
  const managed = managedBy(actor, action);
  await takeTurn(tx);
  await lockRepository(tx, id);
  const repository = await tx.repository.findFirst({
    where: { id, ...managed },
    include: { organisation: true },
  });
  if (!repository) throw noSuchRepository();
  editableRepository.requireUnchanged(repository, ifMatch);
  return repository;
}

export async function takeLiveRepository(
  tx: Transaction,
  actor: Actor,
  action: Action,
  id: string,
  ifMatch?: IfMatch,
): Promise<OwnedRepository> {
  const repository = await takeRepository(tx, actor, action, id, ifMatch);
  if (repository.deletedAt)
    throw new AppError("conflict", message("repositories.isDeleted", { name: repository.name }));
  return repository;
}
