import { type CatalogPlan, PLACES, sample } from "../sample";

const transport = { theme: "Transport", publisher: "Alderhaven Transit" };
const environment = { theme: "Environment" };
const finance = { theme: "Economy and finance", publisher: "Alderhaven City Treasury", bbox: undefined };
const society = { theme: "Population and society" };

// prettier-ignore
export const city: CatalogPlan = {
  slug: "alderhaven",
  name: "Alderhaven Open Data",
  organisation: "City of Alderhaven",
  protocol: "ckan",
  frequency: "daily",
  defaults: { licence: "by", bbox: PLACES.alderhaven },
  samples: [
    sample("air-quality", "Air quality, daily readings", "Daily means of nitrogen dioxide, fine particles and ozone at the city's six monitoring stations.\n\n**Reading the data**\n\n- Concentrations are in micrograms per cubic metre.\n- An empty cell marks a day on which the instrument was being serviced.\n- Readings are provisional until the yearly calibration.", "air quality, pollution, monitoring, health", { ...environment, table: "air-quality", period: ["2023-01-01", "2025-12-31"], formats: ["json"], translations: { fr: { title: "Qualité de l'air, relevés quotidiens", description: "Moyennes journalières de dioxyde d'azote, de particules fines et d'ozone aux six stations de la ville." } } }),
    sample("cycle-counts", "Cycle counts", "Bicycles counted each day by the loops on five bridges and quays, with that day's rain and temperature.", "cycling, traffic, counters, weather", { ...transport, table: "cycle-counts", period: ["2024-01-01", "2025-12-31"], licence: "zero" }),
    sample("street-trees", "Street trees", "Every tree that the city maintains, with its species, height, year of planting and position.", "trees, parks, biodiversity", { ...environment, table: "street-trees", formats: ["geojson"], licence: "odbl" }),
    sample("payments", "Payments to suppliers over 500 crowns", "Each payment by department and purpose, exported from the ledger as the treasury saves it: with semicolons, in Windows-1252.", "spending, procurement, transparency", { ...finance, table: "payments", period: ["2025-01-01", "2025-12-31"] }),
    sample("food-inspections", "Food hygiene inspections", "The outcome of each visit to a restaurant, stall or canteen. Inspectors type the file by hand, so a few rows have a cell too many.", "food safety, inspections, restaurants", { theme: "Health", table: "inspections", period: ["2025-01-01", "2025-12-31"] }),
    sample("timetables", "Bus and tram timetables", "Routes, stops and departure times in GTFS, for the coming eight weeks.", "public transport, GTFS, bus, tram", { ...transport, formats: ["zip"], licence: "odbl" }),
    sample("car-parks", "Car park occupancy", "Free spaces in the eleven municipal car parks, every five minutes.", "parking, traffic, real time", { ...transport, formats: ["json"] }),
    sample("roadworks", "Planned roadworks", "Closures and diversions that have a permit, with their expected dates.", "roads, traffic, permits", { ...transport, formats: ["geojson"] }),
    sample("budget", "City budget by programme", "Adopted and actual revenue and spending for each programme since 2015.", "budget, spending, transparency", { ...finance, formats: ["xlsx", "pdf"], period: ["2015-01-01", "2026-12-31"] }),
    sample("grants", "Grants to clubs and charities", "Who received a community grant, how much, and for what.", "grants, community, spending", { ...finance, formats: ["xlsx"] }),
    sample("planning", "Planning applications", "Applications received since 2010, with the site, the proposal and the decision.", "planning, housing, permits", { theme: "Regions and cities", formats: ["json", "geojson"], period: ["2010-01-01"] }),
    sample("wards", "Ward boundaries", "The eight electoral wards, as redrawn for the last council election.", "boundaries, elections, wards", { theme: "Regions and cities", formats: ["geojson", "gpkg"], licence: "zero" }),
    sample("elections", "Council election results", "Votes for each list and turnout at each polling station.", "elections, turnout, democracy", { theme: "Government", formats: ["xlsx"], period: ["2002-05-01", "2024-05-31"], licence: "zero" }),
    sample("library-loans", "Library loans by branch", "Monthly loans of books, music and tools from each branch and the library boat.", "libraries, culture", { theme: "Education and culture", formats: ["xlsx"], period: ["2018-01-01"] }),
    sample("recycling", "Household waste and recycling", "Tonnes collected each month, by material and ward.", "waste, recycling", { ...environment, formats: ["xlsx"], period: ["2016-01-01"] }),
    sample("fountains", "Drinking fountains", "", "", { licence: undefined, formats: ["pdf"] }),
    sample("playgrounds", "Playgrounds", "Where they are, what equipment they have, and whether they are step-free.", "parks, children, accessibility", { ...society, formats: ["geojson"] }),
    sample("social-housing", "Social housing waiting list", "Households waiting at the end of each quarter, by size of home. Counts below five are suppressed.", "housing, welfare", { ...society, formats: ["xlsx"], period: ["2019-01-01"] }),
    sample("noise", "Night-time noise map", "Modelled noise from roads, trams and the harbour between 23:00 and 07:00.", "noise, pollution, health", { ...environment, formats: ["tif", "pdf"] }),
    sample("phone-boxes", "Public telephone boxes", "The last telephone boxes in service.", "street furniture", { ...society, formats: ["kml"] }),
  ],
  nextDay: {
    edited: {
      "car-parks": { title: "Car park and charging bay occupancy", description: "Free spaces and free charging bays in the twelve municipal car parks, every five minutes.", keywords: ["parking", "traffic", "real time", "electric vehicles"] },
      budget: { licence: "zero", formats: ["xlsx", "pdf", "json"] },
      recycling: { description: "Tonnes collected each month, by material and ward. Food waste is now counted apart from garden waste." },
    },
    added: [
      sample("cool-rooms", "Cool rooms for heatwaves", "Libraries, halls and churches that open to everyone when a heat warning is in force.", "heat, health, climate", { theme: "Health", formats: ["geojson"] }),
      sample("allotments", "Allotment gardens", "Plots, rents and waiting times at the city's nineteen allotment sites.", "gardens, parks, food", { ...environment, formats: ["xlsx"] }),
      sample("test-upload", "test upload, please ignore", "", "", { licence: undefined }),
    ],
    removed: ["phone-boxes"],
  },
};
