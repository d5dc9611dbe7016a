import { z } from "zod";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { db } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { type CkanAction, readParameters } from "@/lib/model/ckan-action";
import { AppError } from "@/lib/model/errors";
import { Flag } from "@/lib/model/paging";
import { siteSettings } from "@/lib/site/settings";
import { findByName } from "../find-by-name";
import { publicUrl } from "../identity";
import { currentContents, liveEntries } from "../listing";
import { type Organisation, organisationsIn } from "./organisations";
import { Count, packageSearch } from "./package-search";
import { type Package, toPackages } from "./packages";

const ById = z.object({ id: z.string().min(1, "Missing value").max(2000) });
const Slice = z.strictObject({
  limit: Count.optional(),
  offset: Count.default(0),
  _: z.unknown().optional(),
});
const OrganisationList = Slice.extend({
  all_fields: Flag.default(false),
  include_extras: Flag.optional(),
  include_dataset_count: Flag.optional(),
  sort: z.literal(["name", "name asc", "title", "title asc"]).optional(),
});

export const readActions: Record<string, CkanAction> = {
  async status_show() {
    const site = await siteSettings();
    return {
      site_title: site.catalogTitle,
      site_description: site.catalogDescription,
      site_url: publicUrl(""),
      // Clients choose their calls by it. It is the version whose API this one follows.
      ckan_version: "2.11.0",
      locale_default: "en",
      extensions: ["datastore"],
    };
  },

  package_search: packageSearch,

  async package_list(parameters) {
    const slice = readParameters(Slice, parameters);
    return sliced(await liveEntries(await currentContents()), slice).map(({ id }) => id);
  },

  async package_show(parameters) {
    const [named] = await findByName(readParameters(ById, parameters).id);
    return found(await packageWith(named?.id), "Package");
  },

  async resource_show(parameters) {
    const { id } = readParameters(ById, parameters);
    const table = await db.dataTable.findUnique({
      where: { id },
      select: { dataset: { select: { id: true } } },
    });
    const [datasetId, position] = id.split("_");
    const resources = (await packageWith(table?.dataset?.id ?? datasetId))?.resources;
    // An id that was handed out before the file became a table stays good.
    return found(
      resources?.find((resource) => resource.id === id || String(resource.position) === position),
      "Resource",
    );
  },

  async organization_list(parameters) {
    const { all_fields, ...slice } = readParameters(OrganisationList, parameters);
    const organisations = sliced(await countedOrganisations(), slice);
    return all_fields ? organisations : organisations.map(({ name }) => name);
  },

  async organization_show(parameters) {
    const { id: wanted } = readParameters(ById, parameters);
    return found(
      (await countedOrganisations()).find(({ id, name }) => id === wanted || name === wanted),
      "Organization",
    );
  },
};

async function packageWith(id: string | undefined): Promise<Package | undefined> {
  const datasets = await readPublicDatasets({ ids: id ? [id] : [] });
  return (await toPackages(datasets, await organisationsIn(await currentContents())))[0];
}

/** Those that have a published dataset, by name. */
async function countedOrganisations(): Promise<(Organisation & { package_count: number })[]> {
  const contents = await currentContents();
  const counts = new Map<string, number>();
  for (const { repositoryId } of await liveEntries(contents))
    counts.set(repositoryId, (counts.get(repositoryId) ?? 0) + 1);
  return (await organisationsIn(contents))
    .map((organisation) => ({ ...organisation, package_count: counts.get(organisation.id) ?? 0 }))
    .filter(({ package_count }) => package_count > 0)
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

function sliced<Item>(items: readonly Item[], { limit, offset }: z.infer<typeof Slice>): Item[] {
  return items.slice(offset, limit ? offset + limit : undefined);
}

function found<Value>(value: Value | undefined, what: "Package" | "Resource" | "Organization"): Value {
  if (value === undefined) throw new AppError("not_found", message("feeds.ckan.notFound", { what }));
  return value;
}
