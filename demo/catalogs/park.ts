import { type CatalogPlan, PLACES, sample } from "../sample";

// prettier-ignore
export const park: CatalogPlan = {
  slug: "greyfell",
  name: "Greyfell National Park",
  organisation: "Greyfell National Park",
  protocol: "dcat",
  frequency: "weekly",
  defaults: { licence: "by", bbox: PLACES.greyfell, theme: "Environment", formats: ["geojson"] },
  samples: [
    sample("trails", "Waymarked trails", "Walking routes with their length, climb and difficulty.", "walking, parks, tourism"),
    sample("huts", "Mountain huts and shelters", "Beds, water and opening season at each hut.", "walking, tourism"),
    sample("deer", "Red deer census", "Stags, hinds and calves counted from the air each spring.", "deer, biodiversity, monitoring", { formats: ["xlsx"], period: ["1998-04-01"] }),
    sample("snow", "Snow depth at the summit", "Read from the pole at nine each morning.", "snow, weather, climate", { formats: ["json"], period: ["1974-11-01"] }),
    sample("dark-sky", "Dark sky readings", "Brightness of the night sky at forty viewpoints.", "light pollution, astronomy"),
  ],
  nextDay: {},
};
