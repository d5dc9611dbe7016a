import { type CatalogPlan, PLACES, sample } from "../sample";

// prettier-ignore
export const rivers: CatalogPlan = {
  slug: "brackwater",
  name: "Brackwater river maps",
  organisation: "Brackwater River Authority",
  protocol: "ows",
  frequency: "daily",
  defaults: { bbox: PLACES.brackwater },
  samples: [
    sample("rivers", "Rivers and streams", "Every watercourse in the Brackwater basin, drawn in its direction of flow.", "rivers, water"),
    sample("catchments", "Catchments", "The land that drains to each of 74 reaches.", "rivers, water, boundaries"),
    sample("gauges", "River gauging stations", "Where level and flow are measured, with each station's highest reading.", "rivers, monitoring, floods"),
    sample("abstraction", "Water abstraction licences", "Where water may be taken, and how much each day.", "water, permits, farming"),
    sample("fish-passes", "Weirs and fish passes", "Barriers to salmon and eels, and the ways around them.", "rivers, fisheries, biodiversity"),
    sample("overflows", "Storm overflows", "Sewer outlets that may spill in heavy rain.", "water quality, pollution, storms"),
    sample("flood-30", "Flood zone, 1 in 30 years", "Land with a high chance of flooding from rivers.", "floods, risk, planning"),
    sample("flood-100", "Flood zone, 1 in 100 years", "Land with a medium chance of flooding from rivers.", "floods, risk, planning"),
    sample("flood-1000", "Flood zone, 1 in 1,000 years", "Land that would flood only in an extreme event.", "floods, risk, planning"),
    sample("flood-defences", "Flood defences", "Walls, banks and gates, with their height and condition.", "floods, infrastructure"),
    sample("flood-history", "Recorded floods since 1947", "The greatest extent of each flood that was surveyed.", "floods, history"),
    sample("flood-warnings", "Flood warning areas", "The areas for which a warning can be sent.", "floods, warnings"),
  ],
  // The server has lost one of its databases, and still answers as if all were well.
  nextDay: { removed: ["flood-30", "flood-100", "flood-1000", "flood-defences", "flood-history", "flood-warnings"] },
};
