import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { withQuery } from "@/lib/client/api";
import { MAP, type MapView, type Rectangle } from "@/lib/model/search/map-view";

interface OutlineMapProps extends ComponentProps<"svg"> {
  label: string;
  view: MapView;
  area?: Rectangle;
}

/** An area smaller than this would be invisible, so a pin marks it. */
const SMALLEST_AREA = 8;

export function OutlineMap({ label, view, area, className, ...rest }: OutlineMapProps): ReactNode {
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${MAP.width} ${MAP.height}`}
      className={clsx("bg-info-soft w-full rounded-lg border", className)}
      {...rest}
    >
      <use
        href={`${withQuery("/outlines.svg", { ...view })}#land`}
        className="fill-surface stroke-line-strong/70"
        strokeLinejoin="round"
      />
      {area &&
        (Math.max(area.width, area.height) < SMALLEST_AREA ? (
          <circle
            cx={area.x + area.width / 2}
            cy={area.y + area.height / 2}
            r={SMALLEST_AREA}
            strokeWidth={16}
            className="fill-accent stroke-accent/30"
          />
        ) : (
          <rect
            {...area}
            width={Math.max(area.width, 1)}
            height={Math.max(area.height, 1)}
            strokeWidth={3}
            className="fill-accent/20 stroke-accent"
          />
        ))}
    </svg>
  );
}
