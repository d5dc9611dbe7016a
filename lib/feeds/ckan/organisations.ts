import { db } from "@/lib/db";
import { ckanName } from "@/lib/model/ckan-name";
import type { Contents } from "../listing";

/** CKAN's organisations are our repositories: their names are public, and their owners' are not. */
export interface Organisation {
  id: string;
  name: string;
  title: string;
  display_name: string;
  description: string;
  type: "organization";
  is_organization: true;
  state: "active";
  approval_status: "approved";
}

export async function organisationsIn({ repositoryIds }: Contents): Promise<Organisation[]> {
  const published = new Set(repositoryIds);
  const repositories = await db.repository.findMany({
    select: { id: true, name: true },
    orderBy: { createdAt: "asc" },
  });
  const taken = new Set([""]);
  return repositories
    .filter(({ id }) => published.has(id))
    .map(({ id, name: title }) => {
      const name = taken.has(ckanName(title)) ? id : ckanName(title);
      taken.add(name);
      const fixed = {
        type: "organization",
        is_organization: true,
        state: "active",
        approval_status: "approved",
      } as const;
      return { id, name, title, display_name: title, description: "", ...fixed };
    });
}
