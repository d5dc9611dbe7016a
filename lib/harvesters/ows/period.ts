import { readDate } from "@/lib/model/text/read-date";
import type { XmlElement } from "@/lib/xml/element";
import { isRecent } from "../shared/ongoing";

type Period = { start?: string; end?: string };

/** The ends of a live layer's period that had reached the present, and so would be others on the next run. */
export function movingEnds(elements: XmlElement[]): string[] {
  const period = elements.map(periodOf).find(Boolean) ?? {};
  return (["start", "end"] as const).filter((side) => isRecent(period[side]));
}

/** An offer's own period or its nearest group's, less the ends that move. */
export function steadyPeriodOf(elements: XmlElement[], moving: string[]): Period | undefined {
  const period = elements.map(periodOf).find(Boolean);
  return period && Object.fromEntries(Object.entries(period).filter(([side]) => !moving.includes(side)));
}

/** A time dimension lists instants and start/end/step ranges. */
function periodOf(element: XmlElement): Period | undefined {
  const time = element
    .all("Dimension|Extent")
    .find((each) => /^time$/i.test(each.attribute("name") ?? "") && each.text());
  const tiled = element.all("Dimension").find((each) => /^time$/i.test(each.text("Identifier") ?? ""));
  const values =
    time?.text()?.split(",") ?? tiled?.texts("Value") ?? element.texts("lonLatEnvelope/timePosition");
  if (values.length === 0) return undefined;
  const last = values.at(-1)?.split("/") ?? [];
  const ends = [values[0]?.split("/")[0], last[1] ?? last[0]];
  const dates = ends.map(readDate);
  const [start, end] = dates.every(Boolean) ? dates.sort() : ends;
  return { start, end };
}
