import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { CheckboxField } from "@/components/ui/field";
import { api } from "@/lib/client/api";
import type { Copy } from "@/lib/model/dataset/review";
import type { List } from "@/lib/model/paging";

interface CopyChoice {
  /** A ticked box for each copy. It belongs in the form. */
  boxes: ReactNode;
  /** The ids that are ticked. It refuses a form that was sent before its copies could be seen. */
  chosen(form: FormData): Promise<string[]>;
}

/** Lets a curator extend a change to the same dataset in other repositories. */
export function useCopyChoice(id: string, legend: string): CopyChoice {
  const t = useTranslations();
  const { data, refetch } = useQuery({
    queryKey: ["review", "dataset", id, "copies"],
    queryFn: ({ signal }) => api.get<List<Copy>>(`/review/datasets/${id}/copies`, {}, signal),
    gcTime: 0,
  });

  async function chosen(form: FormData): Promise<string[]> {
    const unseen = !data && (await refetch({ cancelRefetch: false, throwOnError: true })).data?.total;
    if (unseen) throw new Error(t("curation.copies.unseen"));
    return form.getAll("copy").map(String);
  }

  const boxes = !!data?.total && (
    <fieldset className="bg-warning-soft min-w-0 space-y-2 rounded-lg px-4 py-3 wrap-anywhere">
      <legend className="float-left mb-2 w-full font-semibold">{legend}</legend>
      {data.items.map((copy) => (
        <CheckboxField
          key={copy.id}
          className="clear-left"
          name="copy"
          value={copy.id}
          defaultChecked
          label={t("curation.copies.copyIn", { repository: copy.repositoryName })}
          hint={`${copy.title} · ${t(`terms.statuses.${copy.status}`)}`}
        />
      ))}
    </fieldset>
  );
  return { boxes, chosen };
}
