"use client";

import { useTranslations } from "next-intl";
import { type PointerEvent, type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { OutlineMap } from "@/components/dataset/outline-map";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { TextField } from "@/components/ui/field";
import { useFormat } from "@/lib/client/format";
import type { BoundingBox } from "@/lib/model/dataset/dataset";
import { boxOf, MAP, rectangleOf, viewAround, WORLD, type Rectangle } from "@/lib/model/search/map-view";

interface Point {
  x: number;
  y: number;
}

const SIDES = ["west", "south", "east", "north"] as const;
/** A shorter drag is a click. */
const SHORTEST_DRAG = 6;

/** Draw a box, or type its sides. The map closes in on the box, so that the next one can be finer. */
export function AreaFilter({ box }: { box: BoundingBox | undefined }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const field = useRef<HTMLInputElement>(null);
  const [drag, setDrag] = useState<{ from: Point; to: Point }>();
  const [draft, setDraft] = useState<{ over: BoundingBox | undefined; sides: string[] }>();

  const view = box ? viewAround(box) : WORLD;
  const sides = draft && draft.over === box ? draft.sides : SIDES.map((_, side) => String(box?.[side] ?? ""));
  const area = drag ? between(drag.from, drag.to) : box && rectangleOf(box, view);

  function finishDrag(): void {
    setDrag(undefined);
    if (!drag || !area || area.width + area.height < SHORTEST_DRAG) return;
    flushSync(() => setDraft({ over: box, sides: boxOf(area, view).map(String) }));
    field.current?.form?.requestSubmit();
  }

  return (
    <>
      <OutlineMap
        label={box ? t("search.area.chosenMap", { area: format.box(box) }) : t("search.area.worldMap")}
        view={view}
        area={area}
        className="cursor-crosshair touch-none select-none"
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          setDrag({ from: pointOf(event), to: pointOf(event) });
        }}
        onPointerMove={(event) => drag && setDrag({ ...drag, to: pointOf(event) })}
        onPointerUp={finishDrag}
        onPointerCancel={() => setDrag(undefined)}
      />
      <input ref={field} type="hidden" name="bbox" value={sides.some(Boolean) ? sides.join() : ""} />
      <p className="text-muted my-1.5 text-[0.8125rem]">{t("search.area.hint")}</p>
      <Disclosure summary={t("search.area.enterCoordinates")}>
        <div className="grid grid-cols-2 gap-2">
          {SIDES.map((name, side) => (
            <TextField
              key={name}
              label={t(`search.area.sides.${name}`)}
              type="number"
              step="any"
              min={side % 2 ? -90 : -180}
              max={side % 2 ? 90 : 180}
              value={sides[side]}
              onChange={({ target }) => setDraft({ over: box, sides: sides.with(side, target.value) })}
            />
          ))}
          <Button type="submit" size="sm" className="col-span-2">
            {t("search.area.applyArea")}
          </Button>
        </div>
      </Disclosure>
    </>
  );
}

function pointOf({ clientX, clientY, currentTarget }: PointerEvent): Point {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  return { x: ((clientX - left) / width) * MAP.width, y: ((clientY - top) / height) * MAP.height };
}

function between(a: Point, b: Point): Rectangle {
  return {
    x: Math.min(a.x, b.x),
    y: Math.min(a.y, b.y),
    width: Math.abs(a.x - b.x),
    height: Math.abs(a.y - b.y),
  };
}
