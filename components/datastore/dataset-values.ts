import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import type { HandMadeFile } from "@/lib/model/dataset/hand-made";

/** What the form for a hand-made dataset edits, in the terms of its request. */
export interface DatasetValues {
  title?: string;
  description?: string;
  keywords: string[];
  license?: string;
  contactEmail?: string;
  files: HandMadeFile[];
}

export function valuesOf(document: DatasetDocument): DatasetValues {
  const { title, description, keywords, license, contacts, distributions } = document;
  return {
    title,
    description,
    keywords,
    license: license?.url ?? license?.title,
    contactEmail: contacts[0]?.email,
    files: distributions.map(({ downloadUrl = "", title, describedBy }) => ({
      url: downloadUrl,
      title,
      describedBy,
    })),
  };
}

export function textIn(form: FormData, name: string): string | undefined {
  return String(form.get(name) ?? "").trim() || undefined;
}

export function valuesIn(form: FormData, files: HandMadeFile[]): DatasetValues {
  return {
    title: textIn(form, "title"),
    description: textIn(form, "description"),
    keywords: (textIn(form, "keywords") ?? "").split(",").flatMap((keyword) => keyword.trim() || []),
    license: textIn(form, "license"),
    contactEmail: textIn(form, "contactEmail"),
    files,
  };
}
