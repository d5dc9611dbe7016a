import { z } from "zod";
import { config } from "@/lib/config";
import { db, type Transaction, transaction } from "@/lib/db";
import { DIRECT } from "@/lib/model/dataset/direct";
import { readValue, writeValue } from "@/lib/site/stored-value";
import { chunks } from "../db/in-batches";
import { lockDatasets, writePublicFaces } from "./dataset-state";
import { IS_PUBLIC } from "./dataset-status";

/** The address under which search and the feeds last heard of the uploads. */
const PUBLISHED_AT = "uploads-url";

/** Republishes an organisation's hand-made datasets, under its present name and the portal's present address. */
export async function republishHandMade(tx: Transaction, organisationId: string): Promise<void> {
  const { name } = await tx.organisation.findUniqueOrThrow({ where: { id: organisationId } });
  const repository = { organisationId, protocol: DIRECT };
  await tx.repository.updateMany({ where: repository, data: { name } });
  const datasets = await tx.dataset.findMany({ where: { repository, ...IS_PUBLIC }, select: { key: true } });
  for (const keys of chunks(datasets.map(({ key }) => key))) {
    const states = await lockDatasets(tx, keys);
    await writePublicFaces(
      tx,
      states.map((after) => ({ after })),
    );
  }
}

/** A reader that asks only for what has changed must learn that the portal has moved. */
export async function republishAfterMove(): Promise<void> {
  const address = config().HARVEST_PUBLIC_URL;
  if ((await readValue(db, PUBLISHED_AT, z.string())) === address) return;
  for (const { organisationId } of await db.repository.findMany({ where: { protocol: DIRECT } }))
    await transaction((tx) => republishHandMade(tx, organisationId));
  await writeValue(db, PUBLISHED_AT, address);
}
