import { EU_AUTHORITY, type Find, finder, rowsOf, type Term } from "./terms";

// Codes and translations are from the Publications Office of the EU (CC BY 4.0).

export interface UpdateFrequency extends Term {
  /** As DCAT-US 1.1 writes it. */
  interval?: string;
  /** As ISO 19115 writes it. */
  iso?: string;
}

/** Code, label, interval, ISO's code, and other spellings. */
const FREQUENCIES = `
  CONT|continuous|R/PT1S|continual|kontinuierlich|continuel|voortdurend
  UPDATE_CONT|continuously updated|R/PT1S|continual|ständige Aktualisierung|mise à jour continuelle|voortdurend geactualiseerd
  1MIN|every minute|R/PT1M|
  5MIN|every five minutes|R/PT5M|
  10MIN|every ten minutes|R/PT10M|
  15MIN|every fifteen minutes|R/PT15M|
  30MIN|every thirty minutes|R/PT30M|
  HOURLY|hourly|R/PT1H|
  BIHOURLY|every two hours|R/PT2H|
  TRIHOURLY|every three hours|R/PT3H|
  12HRS|every twelve hours|R/PT12H|
  DAILY_2|twice a day|R/P0.5D||zweimal täglich|deux fois par jour|tweemaal per dag
  DAILY|daily|R/P1D|daily|freq-D|täglich|quotidien|dagelijks
  WEEKLY_3|three times a week|R/P0.33W||dreimal in Woche|trois fois par semaine|drie keer per week
  WEEKLY_2|twice a week|R/P3.5D||R/P0.5W|semiweekly|zweimal in Woche|bihebdomadaire|twee keer per week
  WEEKLY|weekly|R/P1W|weekly|freq-W|wöchentlich|hebdomadaire|wekelijks
  MONTHLY_3|three times a month|R/P0.33M||dreimal im Monat|trois fois par mois|drie keer per maand
  BIWEEKLY|every two weeks|R/P2W|fortnightly|zweiwöchentlich|tous les quinze jours|veertiendaags
  MONTHLY_2|twice a month|R/P0.5M||semimonthly|zweimal im Monat|bimensuel|twee keer per maand
  MONTHLY|monthly|R/P1M|monthly|freq-M|monatlich|mensuel|maandelijks
  BIMONTHLY|every two months|R/P2M||zweimonatlich|bimestriel|tweemaandelijks
  QUARTERLY|quarterly|R/P3M|quarterly|freq-Q|vierteljährlich|trimestriel|driemaandelijks
  ANNUAL_3|three times a year|R/P4M||dreimal im Jahr|trois fois par an|drie keer per jaar
  ANNUAL_2|twice a year|R/P6M|biannually|freq-S|semiannual|halbjährlich|semestriel|halfjaarlijks
  ANNUAL|annual|R/P1Y|annually|freq-A|yearly|jährlich|annuel|jaarlijks
  BIENNIAL|every two years|R/P2Y||zweijährlich|biennal|tweejaarlijks
  TRIENNIAL|every three years|R/P3Y||dreijährlich|triennal|driejaarlijks
  QUADRENNIAL|every four years|R/P4Y|
  QUINQUENNIAL|every five years|R/P5Y|
  DECENNIAL|every ten years|R/P10Y|
  BIDECENNIAL|every twenty years|R/P20Y|
  TRIDECENNIAL|every thirty years|R/P30Y|
  IRREG|irregular|irregular|irregular|unregelmäßig|irrégulier|onregelmatig
  AS_NEEDED|as needed||asNeeded
  NOT_PLANNED|not planned||notPlanned
  NEVER|never|||niemals|jamais|nooit
  OTHER|other|||anderer|autre|overige
  UNKNOWN|unknown||unknown|unbekannt|inconnu|onbekend`;

/** The lists of Dublin Core, SDMX and INSPIRE, whose codes are among the spellings. */
const OTHER_LIST =
  /^https?:\/\/(?:purl\.org\/(?:cld\/freq\/|linked-data\/sdmx\/2009\/code#)|inspire\.ec\.europa\.eu\/metadata-codelist\/MaintenanceFrequency(?:Code)?\/)/;

const frequency = finder<UpdateFrequency>(() =>
  rowsOf(FREQUENCIES).map((row) => {
    const [code = "", label = "", interval, iso] = row;
    const uri = `${EU_AUTHORITY}/frequency/${code}`;
    return [{ uri, code, label, interval: interval || undefined, iso: iso || undefined }, ...row];
  }),
);

export const findFrequency: Find<UpdateFrequency> = (text) => frequency(text?.replace(OTHER_LIST, ""));
