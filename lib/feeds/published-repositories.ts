import { db } from "@/lib/db";
import type { Contents } from "./listing";

/** Those that have ever published a dataset, oldest first. */
export async function publishedRepositories({
  repositoryIds,
}: Contents): Promise<{ id: string; name: string }[]> {
  const published = new Set(repositoryIds);
  const repositories = await db.repository.findMany({
    select: { id: true, name: true },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  return repositories.filter(({ id }) => published.has(id));
}
