import type { UseMutationResult } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type Dispatch, type SetStateAction, useState } from "react";
import { useCan } from "@/components/shell/permissions";
import { toast } from "@/components/ui/toast";
import { api, ApiError } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { editedFields, useSeen } from "@/lib/client/use-seen";
import type { RepositoryView } from "@/lib/model/repository/repository";
import { mergeValues } from "./merge-values";
import { bodyOf, type FormValues, valuesOf } from "./values";

export interface RepositoryFormProps {
  /** The repository being edited. */
  saved?: RepositoryView;
  /** What a new one starts from, when it is a clone. */
  template?: RepositoryView;
}

interface RepositoryFormState {
  /** The repository being edited, with any changes by a colleague that a refusal has shown. */
  shown: RepositoryView | undefined;
  values: FormValues;
  setValues: Dispatch<SetStateAction<FormValues>>;
  save: UseMutationResult<RepositoryView, Error, void>;
}

export function useRepositoryForm({ saved, template }: RepositoryFormProps): RepositoryFormState {
  const t = useTranslations();
  const can = useCan();
  const setsPolicy = can("repository.set-policy");
  const router = useRouter();
  const [shown, setShown] = useState(saved);
  const [values, setValues] = useState(() => valuesOf(saved ?? template));
  const seen = useSeen(saved?.etag ?? "");

  async function edit(repository: RepositoryView): Promise<RepositoryView> {
    const path = `/repositories/${repository.id}`;
    const opened = valuesOf(repository);
    const edits = editedFields(bodyOf(opened, setsPolicy), bodyOf(values, setsPolicy));
    // A new protocol starts from no options, whatever the old one had.
    const body = values.protocol === opened.protocol ? edits : { ...edits, options: values.options };
    try {
      return await api.patch<RepositoryView>(path, body, seen);
    } catch (error) {
      if (error instanceof ApiError && error.changes) {
        const latest = await api.get<RepositoryView>(path);
        setShown(latest);
        setValues((typed) => mergeValues(opened, typed, valuesOf(latest)));
      }
      throw error;
    }
  }

  const save = useAction(
    () => (shown ? edit(shown) : api.post<RepositoryView>("/repositories", bodyOf(values, setsPolicy))),
    {
      onSuccess({ id, name, state }) {
        const awaitsReview = String(state === "pending" && !can("repository.accept"));
        toast(t(saved ? "repositories.form.saved" : "repositories.form.registered", { name, awaitsReview }));
        router.push(`/repositories/${id}`);
      },
    },
  );
  return { shown, values, setValues, save };
}
