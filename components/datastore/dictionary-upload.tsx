import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { TextField } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { toast } from "@/components/ui/toast";
import { api, type Seen } from "@/lib/client/api";
import type { Translate } from "@/lib/client/translate";

interface Props {
  /** The dictionary's place in the API. */
  path: string;
  seen: Seen;
  onClose: () => void;
  children?: ReactNode;
}

export function DictionaryUpload({ path, seen, onClose, children }: Props): ReactNode {
  const t = useTranslations();
  async function upload(_values: object, form: HTMLFormElement): Promise<void> {
    await api.put(path, { dictionary: await readJson(t, new FormData(form).get("file") as File) }, seen);
    toast(t("datastore.dictionarySaved"));
    onClose();
  }

  return (
    <Form submitLabel={t("datastore.dictionaries.uploadAndApply")} onSubmit={upload} onCancel={onClose}>
      {children}
      <TextField
        label={t("datastore.dictionaries.tableSchemaFile")}
        name="file"
        type="file"
        accept=".json,application/json"
        required
        hint={t("datastore.dictionaries.fileHint")}
      />
    </Form>
  );
}

async function readJson(t: Translate, file: File): Promise<unknown> {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
  } catch {
    throw new Error(t("datastore.dictionaries.notJson", { name: file.name }));
  }
}
