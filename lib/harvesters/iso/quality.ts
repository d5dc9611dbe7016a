import type { Conformance, DatasetDraft } from "@/lib/model/dataset/dataset";
import type { XmlElement } from "@/lib/xml/element";
import { citationIn, value, values } from "./values";

export function readQuality(record: XmlElement): Pick<DatasetDraft, "lineage" | "conformsTo"> {
  const lineages = [...record.all("dataQualityInfo/*/lineage/*"), ...record.all("resourceLineage/*")];
  const paragraphs = lineages.flatMap((lineage) => [
    ...values(lineage, "statement"),
    ...values(lineage, "source/*/description"),
    ...values(lineage, "processStep/*/description"),
  ]);
  return {
    lineage: [...new Set(paragraphs)].join("\n\n"),
    conformsTo: record.all("dataQualityInfo/*/report/*/result/DQ_ConformanceResult").map(conformanceOf),
  };
}

/** INSPIRE leaves `pass` empty for "not evaluated". */
function conformanceOf(result: XmlElement): Conformance {
  const pass = value(result, "pass") ?? "";
  return {
    ...citationIn(result.one("specification")),
    result: /^(?:true|1)$/i.test(pass) ? undefined : /^(?:false|0)$/i.test(pass) ? "failed" : "untested",
  };
}
