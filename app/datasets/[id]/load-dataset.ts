import { headers } from "next/headers";
import { notFound } from "next/navigation";
import { cache } from "react";
import { pageActor } from "@/lib/api/page-actor";
import { getDataset } from "@/lib/catalog/browse/get-dataset";
import type { DatasetView } from "@/lib/model/dataset-view";
import { AppError } from "@/lib/model/errors";
import { chooseWording, preferredLanguages, wordingsOf, type Wording } from "@/lib/model/languages";

export interface LoadedDataset {
  dataset: DatasetView;
  wordings: Wording[];
  /** In the language that the visitor asked for, or else the one that their browser prefers. */
  wording: Wording;
  readAt: string;
}

/** Read once for both the page and its metadata. proxy.ts gives a gone dataset its status. */
export const loadDataset = cache(
  async (id: string, lang: string | undefined): Promise<LoadedDataset | "gone"> => {
    try {
      const readAt = new Date().toISOString();
      const dataset = await getDataset(await pageActor(), { id });
      const wordings = wordingsOf(dataset);
      const preferred = preferredLanguages(lang ?? (await headers()).get("accept-language"));
      return { dataset, readAt, wordings, wording: chooseWording(wordings, preferred) };
    } catch (error) {
      if (error instanceof AppError && error.kind === "gone") return "gone";
      if (error instanceof AppError && error.kind === "not_found") notFound();
      throw error;
    }
  },
);
