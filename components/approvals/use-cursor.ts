import { useTranslations } from "next-intl";
import { useState } from "react";
import type { Shortcut } from "./shortcuts";

export interface Cursor<Item> {
  current: Item | undefined;
  /** False until the reader has picked a row. The first one is current meanwhile. */
  isPlaced: boolean;
  moveTo(item: Item | undefined): void;
  shortcuts: Shortcut[];
}

/** The row that the keys act on. It follows its item, and when that leaves the list, takes the one in its place. */
export function useCursor<Item extends { id: string }>(items: Item[]): Cursor<Item> {
  const t = useTranslations();
  const [place, setPlace] = useState<{ id: string; index: number }>();
  const found = items.findIndex(({ id }) => id === place?.id);
  const index = found >= 0 ? found : Math.min(place?.index ?? 0, items.length - 1);
  const current = items[index];
  if (place && current && (place.id !== current.id || place.index !== index))
    setPlace({ id: current.id, index });

  const moveTo = (item: Item | undefined): void =>
    setPlace(item && { id: item.id, index: items.indexOf(item) });
  const step = (by: number) => (): void => moveTo(items[index + by] ?? current);
  return {
    current,
    isPlaced: place !== undefined,
    moveTo,
    shortcuts: [
      { key: "j", label: t("common.next"), run: step(1), repeats: true },
      { key: "k", label: t("common.previous"), run: step(-1), repeats: true },
    ],
  };
}
