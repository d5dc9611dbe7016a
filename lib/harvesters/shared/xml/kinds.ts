import type { DatasetKind } from "@/lib/model/dataset/dataset";

/** From ISO's scopes or Dublin Core's types. A dataset may name the services that it is offered by too. */
export function kindAmong(types: string[]): DatasetKind {
  const names = types.map((type) => type.replace(/^https?:.*[/#]/, "").toLowerCase());
  if (names.includes("series") || names.includes("dataset series")) return "series";
  return names.includes("service") && !names.includes("dataset") ? "service" : "dataset";
}
