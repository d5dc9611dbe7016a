import { headers } from "next/headers";
import { notFound } from "next/navigation";
import { cache } from "react";
import { pageActor } from "@/lib/api/page-actor";
import { getDataset } from "@/lib/catalog/browse/get-dataset";
import {
  chooseTexts,
  preferredLanguages,
  textsByLanguage,
  type LocalisedTexts,
} from "@/lib/model/dataset/languages";
import type { DatasetView } from "@/lib/model/dataset/view";
import { AppError } from "@/lib/model/errors";

export interface LoadedDataset {
  dataset: DatasetView;
  wordings: LocalisedTexts[];
  /** In the language that the visitor asked for, or else the one that their browser prefers. */
  wording: LocalisedTexts;
  preferred: string[];
  readAt: string;
}

/** Read once for both the page and its metadata. proxy.ts gives a gone dataset its status. */
export const loadDataset = cache(
  async (id: string, lang: string | undefined): Promise<LoadedDataset | "gone"> => {
    try {
      const readAt = new Date().toISOString();
      const dataset = await getDataset(await pageActor(), { id });
      const wordings = textsByLanguage(dataset);
      const preferred = preferredLanguages(lang ?? (await headers()).get("accept-language"));
      return { dataset, readAt, preferred, wordings, wording: chooseTexts(wordings, preferred) };
    } catch (error) {
      if (error instanceof AppError && error.kind === "gone") return "gone";
      if (error instanceof AppError && error.kind === "not_found") notFound();
      throw error;
    }
  },
);
