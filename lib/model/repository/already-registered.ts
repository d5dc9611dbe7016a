import { z } from "zod";
import { message } from "../../messages/message";
import { AppError } from "../errors";
import { Id } from "../paging";

export const RepositoryRef = z.object({ id: Id, name: z.string() });
export type RepositoryRef = z.infer<typeof RepositoryRef>;

/** A write that would have an organisation harvest one source twice. */
export class AlreadyRegistered extends AppError {
  readonly existing: RepositoryRef;

  constructor({ id, name }: RepositoryRef, definition?: string) {
    super(
      "conflict",
      definition === undefined
        ? message("repositories.alreadyRegistered", { name })
        : message("repositories.definitions.alreadyRegistered", { definition, name }),
    );
    this.existing = { id, name };
  }
}
