"use client";

import { useEffect } from "react";

function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest("[data-once]")) return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Makes a double click on a button count once. Disabling the button would not do: by the second click, the
 * next row's button or a dialog's may have taken its place.
 */
export function SingleClicks(): null {
  useEffect(() => {
    window.addEventListener("click", ignoreSecondClick, true);
    return () => window.removeEventListener("click", ignoreSecondClick, true);
  }, []);
  return null;
}
