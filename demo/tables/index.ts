import { csv, dayOf, dice, times, winter } from "./generate";

const WARDS = [
  "Old Harbour",
  "Ropewalk",
  "Saltmarket",
  "Kiln Hill",
  "Northfield",
  "Eastgate",
  "The Maltings",
  "Ferry End",
];

function airQuality(): string {
  const { between } = dice(11);
  const traffic = {
    "Ring Road": 42,
    "Old Harbour": 31,
    Saltmarket: 27,
    Eastgate: 22,
    "Kiln Hill": 15,
    "Alder Park": 9,
  };
  const rows = times(1096, (day) => {
    const stillness = between(0.7, 1.3) * (1 + winter(day) / 4) * (1 - day / 6000);
    return Object.entries(traffic).map(([station, level]) => [
      dayOf(2023, day),
      station,
      between(0, 1) < 0.015 ? "" : (level * stillness * between(0.85, 1.15)).toFixed(1),
      ((4 + level / 5) * stillness * between(0.8, 1.2)).toFixed(1),
      Math.round(68 - level / 2 - winter(day) * 18 + between(-8, 8)),
      day < 1000,
    ]);
  });
  return csv(["Date", "Station", "NO2 (µg/m³)", "PM2.5 (µg/m³)", "Ozone (µg/m³)", "Calibrated"], rows.flat());
}

function cycleCounts(): string {
  const { between } = dice(23);
  const usual = {
    "Swing Bridge": 3400,
    "Customs Quay": 2100,
    "University Path": 1800,
    "Mill Bridge": 950,
    "Ferry Ramp": 420,
  };
  const rows = times(731, (day) => {
    const rain = Math.max(0, between(-12, 12) + winter(day) * 3);
    const temperature = 11 - winter(day) * 7 + between(-3, 3);
    const appetite = (day % 7 > 4 ? 0.55 : 1) * (0.6 + temperature / 28) * (1 - rain / 35);
    return Object.entries(usual).map(([counter, count]) => [
      dayOf(2024, day),
      counter,
      Math.round(count * appetite * between(0.9, 1.1)),
      rain.toFixed(1),
      temperature.toFixed(1),
    ]);
  });
  return csv(["Date", "Counter", "Bicycles", "Rain (mm)", "Temperature (°C)"], rows.flat());
}

function streetTrees(): string {
  const { between, pick } = dice(37);
  const species = [
    "Alder",
    "Alder",
    "Alder",
    "Lime",
    "Lime",
    "Plane",
    "Rowan",
    "Silver birch",
    "Oak",
    "Wild cherry",
  ];
  const rows = times(2400, (index) => {
    const age = Math.floor(between(1, 10.5) ** 2);
    return [
      String(index + 1).padStart(5, "0"),
      pick(species),
      pick(WARDS),
      2025 - age,
      (2 + Math.sqrt(age) * between(1.4, 2.3)).toFixed(1),
      between(51.2, 51.6).toFixed(5),
      between(-13.4, -12.9).toFixed(5),
    ];
  });
  return csv(["Tag", "Species", "Ward", "Year planted", "Height (m)", "Latitude", "Longitude"], rows);
}

function payments(): string {
  const { between, pick } = dice(41);
  const orders = [
    ["Highways", "Bitume & Frères", "Resurfacing"],
    ["Highways", "Lumière Électrique", "Street lighting"],
    ["Schools", "Crème Brûlée Catering", "School meals"],
    ["Parks", "Grünwerk Nurseries", "Trees and bulbs"],
    ["Libraries", "Página Books", "Books"],
    ["Harbour", "Sjøbunn Dredging", "Dredging"],
  ];
  const rows = times(900, (index) => [
    dayOf(2025, Math.floor(index / 2.47)),
    ...pick(orders),
    (500 * 60 ** between(0, 1)).toFixed(2),
  ]);
  return csv(["Paid on", "Department", "Supplier", "Purpose", "Amount (crowns)"], rows, ";");
}

function inspections(): string {
  const { pick } = dice(53);
  const rows = times(640, (index) => {
    const rating = pick([5, 5, 5, 5, 4, 4, 4, 3, 3, 2, 1]);
    const name = `The ${pick(["Salty", "Golden", "Hungry", "Little", "Blue"])} ${pick(["Puffin", "Anchor", "Kettle", "Herring", "Lantern"])}`;
    const row = [
      dayOf(2025, Math.floor(index / 1.76)),
      name,
      pick(WARDS),
      pick(["Restaurant", "Café", "Stall", "Canteen"]),
      rating,
      rating < 3,
    ];
    return index % 150 === 77 ? [...row, "see the inspector's note"] : row;
  });
  return csv(["Visited", "Business", "Ward", "Kind", "Rating", "Follow-up needed"], rows);
}

function electricity(): string {
  const { between } = dice(67);
  const rows = times(192, (month) => {
    const [season, progress] = [winter(month * 30.44), month / 192];
    const sources = {
      Wind: (90 + 620 * progress) * (1 + season * 0.3),
      Tidal: 140 * progress ** 2,
      Hydro: 170 * (1 + season * 0.25),
      Solar: 110 * progress ** 2 * (1 - season * 0.8),
      Gas: (760 - 590 * progress) * (1 + season * 0.15),
    };
    const first = new Date(Date.UTC(2010, month)).toISOString().slice(0, 10);
    return Object.entries(sources).map(([source, output]) => [
      first,
      source,
      (output * between(0.9, 1.1)).toFixed(1),
      source !== "Gas",
    ]);
  });
  return csv(["Month", "Source", "Generation (GWh)", "Renewable"], rows.flat());
}

function seabirds(): string {
  const { between } = dice(79);
  const yearlyChange = { Puffin: 0.975, Gannet: 1.025, Kittiwake: 0.96, Guillemot: 1.003 };
  const rows = ["Great Stack", "Little Stack", "Cape Orrin", "Gull Holm", "The Needles"].flatMap((colony) =>
    Object.entries(yearlyChange).flatMap(([species, change]) => {
      const pairs = between(800, 9000);
      return times(40, (year) => [
        1986 + year,
        colony,
        species,
        Math.round(pairs * change ** year * between(0.92, 1.08)),
      ]);
    }),
  );
  return csv(["Year", "Colony", "Species", "Breeding pairs"], rows);
}

const TABLES = {
  "air-quality": airQuality,
  "cycle-counts": cycleCounts,
  "street-trees": streetTrees,
  payments,
  inspections,
  electricity,
  seabirds,
};
export type TableName = keyof typeof TABLES;

export function tableFile(name: string): { bytes: Buffer; contentType: string } | undefined {
  if (!Object.hasOwn(TABLES, name)) return undefined;
  const text = TABLES[name as TableName]();
  // Its letters are all among those that Latin-1 and Windows-1252 share.
  return name === "payments"
    ? { bytes: Buffer.from(text, "latin1"), contentType: "text/csv; charset=windows-1252" }
    : { bytes: Buffer.from(text), contentType: "text/csv; charset=utf-8" };
}
