import { expect } from "vitest";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { db } from "@/lib/db";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { detectProtocol } from "@/lib/repositories/detection/detect-protocol";
import { createRepository, harvestNow } from "../support/fixtures";

/** Detects a pasted URL, expects `protocol` to rank first, and harvests that candidate with the real runner. */
export async function harvestUrl(url: string, protocol: string, options: object = {}) {
  const { candidates, problem } = await detectProtocol(COMMAND_LINE, { url });
  expect(candidates[0]?.protocol, problem ?? JSON.stringify(candidates)).toBe(protocol);
  const [best] = candidates;
  const repository = await createRepository({
    url: best.url,
    protocol,
    options: JSON.stringify({ ...best.options, ...options }),
  });

  const harvest = async (mode: "regular" | "full") => {
    const { status, error, counts } = await harvestNow(repository, { mode });
    expect({ status, error }).toEqual({ status: "succeeded", error: null });
    return Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));
  };

  /** The public documents, by remote id. */
  const documents = async () => {
    const rows = await db.dataset.findMany({ where: { repositoryId: repository.id } });
    const datasets = await readPublicDatasets({ ids: rows.map(({ id }) => id) });
    return Object.fromEntries(
      datasets.map(({ id, document }) => [rows.find((row) => row.id === id)!.remoteId, document]),
    );
  };

  return { counts: await harvest("regular"), harvest, documents };
}
