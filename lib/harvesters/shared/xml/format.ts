import type { XmlElement } from "@/lib/xml/element";
import { parseXml } from "@/lib/xml/parse";
import type { RecordFormat } from "../../harvester";

export const XML_FORMAT: RecordFormat<XmlElement> = {
  mediaType: "application/xml",
  write: (record) => record.toXml(),
  read: parseXml,
};
