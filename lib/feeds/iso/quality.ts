import { type Conformance, type DatasetDocument, kindOf } from "@/lib/model/dataset/dataset";
import { findFrequency } from "@/lib/vocabulary/frequencies";
import { duration } from "@/lib/model/dataset/tidy";
import { citation, code, each, nil, object, text } from "./values";

export function dataQualityInfo(document: DatasetDocument): string {
  const content =
    each(document.conformsTo, report) +
    object("gmd:lineage", "gmd:LI_Lineage", text("gmd:statement", document.lineage));
  const scope = object("gmd:scope", "gmd:DQ_Scope", code("gmd:level", "gmd:MD_ScopeCode", kindOf(document)));
  return object("gmd:dataQualityInfo", "gmd:DQ_DataQuality", content && scope + content);
}

function report(conformance: Conformance): string {
  const { result } = conformance;
  const pass = result === "untested" ? nil("gmd:pass") : object("gmd:pass", "gco:Boolean", String(!result));
  return object(
    "gmd:report",
    "gmd:DQ_DomainConsistency",
    object(
      "gmd:result",
      "gmd:DQ_ConformanceResult",
      citation("gmd:specification", conformance) + nil("gmd:explanation") + pass,
    ),
  );
}

/** ISO has codes for a dozen frequencies. Any other is given as a period, and in words. */
export function resourceMaintenance({ updateFrequency }: DatasetDocument): string {
  if (!updateFrequency) return "";
  const name = "gmd:maintenanceAndUpdateFrequency";
  const known = findFrequency(updateFrequency);
  const period = duration((known?.interval ?? updateFrequency).replace(/^R\//, ""));
  return object(
    "gmd:resourceMaintenance",
    "gmd:MD_MaintenanceInformation",
    code(name, "gmd:MD_MaintenanceFrequencyCode", known?.iso) ||
      nil(name, "inapplicable") +
        object("gmd:userDefinedMaintenanceFrequency", "gts:TM_PeriodDuration", period) +
        text("gmd:maintenanceNote", known?.label ?? updateFrequency),
  );
}
