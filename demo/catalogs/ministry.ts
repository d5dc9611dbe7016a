import { type CatalogPlan, PLACES, sample } from "../sample";

const energy = { theme: "Energy", publisher: "Norvane Grid Authority" };
const health = { theme: "Health", publisher: "Norvane Public Health Agency" };
const education = { theme: "Education and culture", publisher: "Norvane Schools Inspectorate" };

// prettier-ignore
export const ministry: CatalogPlan = {
  slug: "government",
  name: "Norvane government data inventory",
  organisation: "Government of Norvane",
  protocol: "dcat",
  frequency: "daily",
  defaults: { licence: "zero", bbox: PLACES.norvane },
  samples: [
    sample("electricity", "Electricity generation by source", "Gigawatt hours generated each month from wind, tides, water, sun and gas. It shows wind overtaking gas.", "electricity, renewables, wind, climate", { ...energy, table: "electricity", period: ["2010-01-01", "2025-12-31"] }),
    sample("chargers", "Public charging points", "The position, power and operator of each public charger for electric vehicles.", "electric vehicles, electricity, roads", { ...energy, formats: ["geojson"] }),
    sample("building-energy", "Energy ratings of buildings", "Certificates issued for homes and offices, without their addresses.", "housing, energy efficiency, climate", { ...energy, formats: ["parquet"], period: ["2012-01-01"] }),
    sample("outages", "Power cuts", "Each interruption of over three minutes, with its cause and the number of customers affected.", "electricity, reliability, storms", { ...energy, formats: ["json"], period: ["2017-01-01"] }),
    sample("waiting-times", "Hospital waiting times", "Median weeks from referral to treatment, by hospital and specialty.", "hospitals, health, performance", { ...health, formats: ["xlsx"], period: ["2014-04-01"] }),
    sample("vaccination", "Childhood vaccination coverage", "The share of children vaccinated by their second and fifth birthdays, by county.", "vaccination, children, health", { ...health, formats: ["xlsx", "json"], period: ["2005-01-01", "2025-12-31"] }),
    sample("bathing-water", "Bathing water quality", "Bacteria counts at 94 beaches and lakes, sampled every fortnight in summer.", "water quality, beaches, monitoring", { ...health, formats: ["json"], licence: "by" }),
    sample("pharmacies", "Pharmacies and opening hours", "Licensed pharmacies, with the rota for nights and holidays.", "pharmacies, health", { ...health, formats: ["json", "xml"] }),
    sample("schools", "Register of schools", "Every school with its type, capacity, language of teaching and number of pupils.", "schools, children, education", { ...education, formats: ["xlsx", "geojson"] }),
    sample("apprentices", "Apprenticeship starts and completions", "By trade, age and county, for each school year.", "training, employment, education", { ...education, formats: ["xlsx"], period: ["2011-08-01"] }),
    sample("collisions", "Road collisions", "Collisions in which someone was hurt, with the road, weather and vehicles involved.", "road safety, traffic, cycling", { theme: "Transport", formats: ["parquet", "pdf"], period: ["2000-01-01", "2025-12-31"] }),
    sample("ferries", "Ferry punctuality", "Sailings planned, delayed and cancelled on the fourteen island routes.", "ferries, public transport, islands", { theme: "Transport", formats: ["xlsx"] }),
    sample("contracts", "Public contracts awarded", "Award notices from all departments, with the buyer, the supplier and the value.", "procurement, spending, transparency", { theme: "Government", formats: ["json"], bbox: undefined }),
    sample("fish-landings", "Fish landings by port", "Weight and value of the catch landed each month, by species.", "fisheries, ports, food", { theme: "Agriculture and fisheries", formats: ["xlsx"], bbox: PLACES.shelf, licence: undefined }),
  ],
  nextDay: {
    edited: {
      ferries: { title: "" },
      "bathing-water": { description: "Bacteria counts at 97 beaches, lakes and rivers, sampled every week in summer." },
    },
    added: [sample("heat-pumps", "Heat pump installations", "Subsidised installations each quarter, by county and kind of pump.", "heating, energy efficiency, climate", { ...energy, formats: ["xlsx"] })],
  },
};
