import { ckanName } from "@/lib/model/dataset/ckan-name";
import type { Contents } from "../listing";
import { publishedRepositories } from "../published-repositories";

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

export async function organisationsIn(contents: Contents): Promise<Organisation[]> {
  const taken = new Set([""]);
  return (await publishedRepositories(contents)).map(({ id, name: title }) => {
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
