import type { CkanAction } from "@/lib/model/ckan-action";
import { datastoreInfo } from "./ckan/info";
import { datastoreSearch } from "./ckan/search";

export const datastoreActions: Record<string, CkanAction> = {
  datastore_search: datastoreSearch,
  datastore_info: datastoreInfo,
};
