import { type CatalogPlan, PLACES, sample, type Sample, SHARED_DOI } from "../sample";

const french = (title: string, description: string): Partial<Sample> => ({
  translations: { fr: { title, description } },
});

// prettier-ignore
export const survey: CatalogPlan = {
  slug: "survey",
  name: "Norvane national geocatalog",
  organisation: "Survey of Norvane",
  protocol: "csw",
  frequency: "weekly",
  defaults: { licence: "by", bbox: PLACES.norvane, theme: "environment", formats: ["gpkg"] },
  samples: [
    sample("terrain", "Terrain model, 1 metre", "Bare-earth heights from airborne laser scanning, in tiles of one square kilometre.", "elevation, lidar, terrain", { theme: "elevation", formats: ["tif", "laz"], period: ["2019-03-01", "2023-10-31"], ...french("Modèle de terrain, 1 mètre", "Altitudes du sol nu issues d'un levé laser aéroporté, en dalles d'un kilomètre carré.") }),
    sample("land-cover", "Land cover", "Twenty-two classes of vegetation, farmland, water and built land, mapped at 1:10,000.", "land cover, habitats, farming", { period: ["2024-01-01", "2024-12-31"], ...french("Occupation du sol", "Vingt-deux classes de végétation, de cultures, d'eau et de bâti, au 1:10 000.") }),
    sample("parcels", "Cadastral parcels", "The boundary and reference of each registered parcel. Owners are not included.", "cadastre, property, boundaries", { theme: "planningCadastre", formats: ["gml", "gpkg"], ...french("Parcelles cadastrales", "Limites et références de chaque parcelle enregistrée, sans les propriétaires.") }),
    sample("addresses", "Addresses", "One point for every front door in the country.", "addresses, buildings", { theme: "location", licence: "zero", ...french("Adresses", "Un point pour chaque porte d'entrée du pays.") }),
    sample("counties", "County and parish boundaries", "Administrative areas at three levels, with their official codes.", "boundaries, counties", { theme: "boundaries", licence: "zero", formats: ["geojson", "gpkg"], ...french("Limites des comtés et des paroisses", "Découpage administratif à trois niveaux, avec les codes officiels.") }),
    sample("bedrock", "Bedrock geology", "Rock units and faults at 1:50,000, from a century of field sheets.", "geology, faults, minerals", { theme: "geoscientificInformation", ...french("Géologie du substratum", "Unités rocheuses et failles au 1:50 000.") }),
    sample("peat-depth", "Peat depth survey of the Greyfell uplands", "Depths probed at 18,400 points on a 100-metre grid, with an estimate of the carbon stored.", "peat, soil, carbon, climate", { bbox: PLACES.greyfell, doi: SHARED_DOI, period: ["2021-05-01", "2022-09-30"] }),
    sample("protected-sites", "Protected sites", "Nature reserves, national parks and marine sanctuaries, with the law that protects each.", "conservation, biodiversity, parks", french("Sites protégés", "Réserves naturelles, parcs nationaux et sanctuaires marins.")),
    sample("seabed", "Seabed depths of the continental shelf", "A 20-metre grid from multibeam surveys. It is not for navigation.", "bathymetry, ocean, elevation", { theme: "oceans", bbox: PLACES.shelf, formats: ["nc", "tif"] }),
    sample("erosion", "Coastal erosion since 1890", "The shoreline at seven dates, traced from old charts and aerial photographs.", "coast, erosion, climate", { theme: "oceans", period: ["1890-01-01", "2024-12-31"], ...french("Érosion côtière depuis 1890", "Le trait de côte à sept dates, d'après les cartes anciennes et les photographies aériennes.") }),
    sample("roads", "Road and path network", "Centre lines with their class, surface, width and speed limit.", "roads, cycling, routing", { theme: "transportation", licence: "odbl" }),
    sample("place-names", "Place names", "Some 61,000 names of settlements, hills, bays and skerries, with their older spellings.", "gazetteer, heritage", { theme: "location" }),
    sample("woodland", "Ancient woodland inventory", "Woods that appear on every map since 1750.", "trees, forests, biodiversity", { theme: "biota" }),
    sample("radon", "Radon potential", "The share of homes likely to exceed the action level, on a one-kilometre grid.", "radon, geology, health", { theme: "health", formats: ["tif"] }),
    sample("wrecks", "Shipwrecks", "Charted wrecks, with the vessel and the date of loss where these are known.", "heritage, ocean, diving", { theme: "oceans", bbox: PLACES.shelf, formats: ["geojson"] }),
    sample("view-service", "National map view service", "A map service for all of the survey's layers.", "WMS", { type: "service" }),
  ],
  nextDay: {
    edited: { seabed: { description: "A 10-metre grid from multibeam surveys, now reaching the western banks. It is not for navigation.", bbox: [-27, 46, -10, 58] } },
    added: [sample("solar-roofs", "Solar potential of roofs", "Yearly sunlight on each roof plane, allowing for the shade of hills and trees.", "solar, renewables, buildings", { theme: "structure" })],
  },
};
