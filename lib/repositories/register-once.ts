import { isDeepStrictEqual } from "node:util";
import { transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import type { NewRepository } from "@/lib/model/repository";
import { insertRepository } from "./create-repository";
import { draftRepository } from "./draft-repository";

export interface Registration {
  repository: { id: string; name: string; url: string; protocol: string };
  created: boolean;
}

/** For lists that may be sent twice: a source that its organisation already harvests is left as it is. */
export async function registerOnce(actor: Actor, input: NewRepository): Promise<Registration> {
  const draft = await draftRepository(actor, input);
  const { url, protocol, options } = draft.settings;

  return transaction(async (tx) => {
    await tx.sql.lock("register-once");
    const alike = await tx.repository.findMany({
      where: { organisationId: draft.organisationId, url, protocol, deletedAt: null },
    });
    const existing = alike.find((row) => isDeepStrictEqual(JSON.parse(row.options), options));
    const { id, name } = existing ?? (await insertRepository(tx, actor, draft));
    return { repository: { id, name, url, protocol }, created: !existing };
  });
}
