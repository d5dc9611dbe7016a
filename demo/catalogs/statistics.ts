import { type CatalogPlan, sample, type Sample } from "../sample";

const named = (fr: string, de: string, since: string): Partial<Sample> => ({
  translations: { fr: { title: fr }, de: { title: de } },
  period: [since, "2025"],
});

// prettier-ignore
export const statistics: CatalogPlan = {
  slug: "statistics",
  name: "Statistics Norvane",
  organisation: "Statistics Norvane",
  protocol: "sdmx",
  frequency: "monthly",
  defaults: {},
  samples: [
    sample("POP", "Population by age, sex and county", "Residents on 1 January, from the population register.", "", named("Population par âge, sexe et comté", "Bevölkerung nach Alter, Geschlecht und Grafschaft", "1971")),
    sample("CPI", "Consumer price index", "Monthly prices of a basket of 640 goods and services.", "", named("Indice des prix à la consommation", "Verbraucherpreisindex", "1990")),
    sample("GDP", "Gross domestic product by industry", "Quarterly value added, at current and constant prices.", "", named("Produit intérieur brut par branche", "Bruttoinlandsprodukt nach Wirtschaftszweig", "1995")),
    sample("LFS", "Employment and unemployment", "Quarterly estimates from the labour force survey.", "", named("Emploi et chômage", "Erwerbstätigkeit und Erwerbslosigkeit", "1998")),
    sample("HPI", "House price index", "Prices of homes sold, adjusted for their size and place.", "", named("Indice des prix des logements", "Häuserpreisindex", "2005")),
    sample("GHG", "Greenhouse gas emissions by sector", "Yearly emissions in tonnes of carbon dioxide equivalent.", "", named("Émissions de gaz à effet de serre", "Treibhausgasemissionen nach Sektor", "1990")),
    sample("TRADE", "Imports and exports of goods", "Monthly trade by product and partner.", "", named("Importations et exportations de biens", "Ein- und Ausfuhr von Waren", "2000")),
    sample("TOUR", "Nights spent by visitors", "Stays in hotels, hostels and campsites, by country of residence.", "", named("Nuitées touristiques", "Gästeübernachtungen", "2008")),
    sample("LIFE", "Life expectancy", "Expected years of life at birth and at 65.", "", named("Espérance de vie", "Lebenserwartung", "1960")),
  ],
  nextDay: {},
};
