import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { DIRECT } from "@/lib/model/dataset/direct";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { siteSettings } from "@/lib/site/settings";
import { publicUrl } from "../identity";
import { currentContents } from "../listing";

export const OWN_RECORD = "discovery-service";

/** INSPIRE wants a record of the service itself. It is in no listing. */
export async function ownRecord(baseUrl: string): Promise<PublicDataset> {
  const [site, { lastChange }] = await Promise.all([siteSettings(), currentContents()]);
  const publisher = { name: site.publisherName, email: site.contactEmail };
  const changedAt = new Date(lastChange || Date.now());
  return {
    key: 0,
    id: OWN_RECORD,
    remoteId: OWN_RECORD,
    repositoryId: "",
    repositoryName: site.publisherName,
    protocol: DIRECT,
    revisionId: 0,
    namesSource: false,
    createdAt: changedAt,
    revisedAt: changedAt,
    changedAt,
    document: normaliseDataset({
      kind: "service",
      title: site.catalogTitle,
      description: site.catalogDescription,
      keywords: ["infoCatalogueService"],
      publisher,
      contacts: [publisher],
      accessRights: "public",
      landingPage: publicUrl("/"),
      service: {
        type: "discovery",
        endpointUrl: baseUrl,
        endpointDescription: `${baseUrl}?service=CSW&request=GetCapabilities`,
      },
    }),
  };
}
