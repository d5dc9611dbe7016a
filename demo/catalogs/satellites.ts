import { type CatalogPlan, PLACES, sample } from "../sample";

// prettier-ignore
export const satellites: CatalogPlan = {
  slug: "skylark",
  name: "Skylark earth observation",
  organisation: "Skylark Space Centre",
  protocol: "stac",
  frequency: "hourly",
  defaults: { licence: "by", bbox: PLACES.world, period: ["2018-04-01"], formats: ["tif"] },
  samples: [
    sample("reflectance", "Skylark-2 surface reflectance", "Ten bands at ten metres, corrected for the atmosphere, every five days.", "satellite, imagery, optical"),
    sample("radar", "Skylark-1 radar backscatter", "C-band radar scenes that see through cloud and darkness.", "satellite, radar, floods", { period: ["2015-10-01"] }),
    sample("sea-ice", "Arctic sea ice concentration", "The share of each 6-kilometre cell that is covered by ice, daily.", "sea ice, ocean, climate", { bbox: PLACES.arctic, formats: ["nc"], licence: "zero" }),
    sample("sea-temperature", "North Atlantic sea surface temperature", "A gap-free daily analysis that blends infrared and microwave sensors.", "ocean, temperature, climate", { bbox: PLACES.northAtlantic, formats: ["nc"] }),
    sample("night-lights", "Night lights", "Monthly cloud-free composites of light seen from orbit.", "satellite, light pollution, cities"),
    sample("burnt-area", "Burnt areas", "The outline and date of each fire larger than five hectares.", "wildfire, forests, satellite", { formats: ["gpkg"] }),
    sample("algae", "Algal bloom alerts", "Chlorophyll anomalies near fish farms and beaches.", "water quality, ocean, fisheries", { bbox: PLACES.shelf }),
    sample("aerial-1952", "Aerial survey of 1952", "The first photographs of the whole country, scanned and rectified.", "imagery, history", { bbox: PLACES.norvane, period: ["1952-05-01", "1952-09-30"], licence: "zero" }),
  ],
  nextDay: { outage: true },
};
