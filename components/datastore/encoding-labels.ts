import type { Translate } from "@/lib/client/translate";

/** For a select: "Greek, ISO (iso-8859-7)" by "iso-8859-7". */
export function encodingLabels(t: Translate, scripts: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(scripts).map(([encoding, script]) => [
      encoding,
      t("staff.encodingOption", { script, encoding }),
    ]),
  );
}
