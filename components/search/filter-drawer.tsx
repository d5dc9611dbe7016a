"use client";

import clsx from "clsx";
import { SlidersHorizontal } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useId, useState } from "react";
import { Button } from "@/components/ui/button";

/** Beside the results where there is room, and behind a button on a phone. */
export function FilterDrawer({ inUse, children }: { inUse: number; children: ReactNode }): ReactNode {
  const t = useTranslations();
  const [isOpen, setOpen] = useState(false);
  const id = useId();
  return (
    <section aria-label={t("common.filters")} className="min-w-0">
      <Button
        className="w-full lg:hidden"
        aria-expanded={isOpen}
        aria-controls={id}
        onClick={() => setOpen(!isOpen)}
      >
        <SlidersHorizontal /> {isOpen ? t("search.hideFilters") : t("common.filters")}{" "}
        {inUse > 0 && `(${inUse})`}
      </Button>
      <div id={id} className={clsx("mt-5 space-y-6 lg:mt-0 lg:block", !isOpen && "hidden")}>
        {children}
      </div>
    </section>
  );
}
