import { LICENCES } from "../sample";
import { emailOf, type Protocol, xml } from "./site";

export const wms: Protocol = {
  path: "/wms",
  answer(site, { pathname, searchParams }) {
    if (pathname !== "/wms") return undefined;
    if (searchParams.get("service") !== "WMS")
      return xml({ ServiceExceptionReport: { ServiceException: "Only WMS is offered." } });

    const [west, south, east, north] = site.plan.defaults.bbox ?? [];
    const layers = site.datasets.map(({ id, title, description, keywords }) => ({
      Name: `basin:${id}`,
      Title: title,
      Abstract: description,
      KeywordList: { Keyword: keywords },
    }));
    return xml({
      WMS_Capabilities: {
        $: { xmlns: "http://www.opengis.net/wms", version: "1.3.0" },
        Service: {
          Name: "WMS",
          Title: site.plan.name,
          ContactInformation: {
            ContactPersonPrimary: { ContactOrganization: site.plan.organisation },
            ContactElectronicMailAddress: emailOf(site),
          },
          AccessConstraints: LICENCES.odbl.title,
        },
        Capability: {
          Layer: {
            Title: "Brackwater basin",
            EX_GeographicBoundingBox: {
              westBoundLongitude: west,
              eastBoundLongitude: east,
              southBoundLatitude: south,
              northBoundLatitude: north,
            },
            Layer: layers,
          },
        },
      },
    });
  },
};
