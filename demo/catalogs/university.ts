import { type CatalogPlan, PLACES, sample, SHARED_DOI } from "../sample";

const marine = { publisher: "Tessel Marine Laboratory" };

// prettier-ignore
export const university: CatalogPlan = {
  slug: "tessel",
  name: "Tessel University research data",
  organisation: "Tessel University",
  protocol: "oai-pmh",
  frequency: "twice-monthly",
  defaults: { licence: "by", formats: ["zip"] },
  samples: [
    sample("seabirds", "Seabird colony counts, 1986 to 2025", "Breeding pairs of puffins, gannets, kittiwakes and guillemots at five colonies, counted each June.", "seabirds, biodiversity, monitoring", { ...marine, table: "seabirds", bbox: PLACES.norvane, period: ["1986-06-01", "2025-06-30"], formats: [] }),
    sample("peat-depth", "Peat depth survey of the Greyfell uplands", "Depths probed at 18,400 points on a 100-metre grid, with an estimate of the carbon stored.", "peat, soil, carbon, climate", { bbox: PLACES.greyfell, doi: SHARED_DOI, period: ["2021-05-01", "2022-09-30"] }),
    sample("moorings", "Deep-water temperature and salinity from three moorings", "Hourly records at twelve depths along the shelf edge.", "ocean, temperature, climate", { ...marine, bbox: PLACES.northAtlantic, formats: ["nc"], period: ["2009-07-01", "2024-08-31"] }),
    sample("microplastics", "Microplastics in harbour sediment", "Particles by size and polymer in 240 cores from nine harbours.", "pollution, plastic, ports", { ...marine, bbox: PLACES.norvane }),
    sample("reefs", "Coral cover on atolls either side of the date line", "Photo transects from 31 reefs before and after two marine heatwaves.", "coral, ocean, heat, biodiversity", { ...marine, bbox: PLACES.pacific, period: ["2014-01-01", "2023-12-31"] }),
    sample("whale-song", "Humpback whale song recordings", "Nine hundred hours of hydrophone audio, with each phrase marked.", "whales, acoustics, ocean", { ...marine, bbox: PLACES.northAtlantic, licence: "zero" }),
    sample("dialects", "Atlas of island dialects", "How 412 everyday words are said in 58 villages, in phonetic transcription.", "linguistics, islands, heritage", { translations: { de: { title: "Atlas der Inseldialekte", description: "Wie 412 Alltagswörter in 58 Dörfern ausgesprochen werden, in Lautschrift." } } }),
    sample("port-books", "Alderhaven port books, 1680 to 1790", "Ships, cargoes and duties transcribed from the customs ledgers.", "history, trade, ports", { period: ["1680-01-01", "1790-12-31"], bbox: PLACES.alderhaven, licence: "zero" }),
    sample("barley", "Salt tolerance of heritage barley", "Yield of 36 old varieties grown at four levels of salinity.", "farming, barley, genetics", { formats: ["xlsx"] }),
    sample("commuting", "Household travel diaries", "A week of journeys by 2,100 households, with places coarsened to the ward.", "commuting, cycling, public transport", { period: ["2023-09-01", "2023-11-30"] }),
    sample("blades", "Fatigue tests of tidal turbine blades", "Strain and acoustic emission over two million load cycles.", "tidal power, renewables, materials", { formats: ["h5"] }),
    sample("pollen", "Pollen from Lake Orrin, preliminary counts", "A first count of a core that spans eleven thousand years.", "pollen, climate, lakes", { bbox: PLACES.greyfell }),
    sample("puffin-paper", "Why are the puffins leaving?", "A journal article.", "seabirds", { type: "JournalArticle" }),
    sample("tides-thesis", "Tides and trade in early Norvane", "A doctoral thesis.", "history", { type: "Dissertation" }),
  ],
  nextDay: {
    added: [sample("pollen-final", "Pollen from Lake Orrin, dated and revised", "Counts from 220 levels of the core, with fourteen radiocarbon dates.", "pollen, climate, lakes", { bbox: PLACES.greyfell })],
    removed: ["pollen"],
  },
};
