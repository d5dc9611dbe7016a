import type { ReactNode } from "react";
import { Confirm } from "@/components/ui/confirm";
import { TextField } from "@/components/ui/field";
import { toast } from "@/components/ui/toast";
import { api } from "@/lib/client/api";

interface Props {
  title: string;
  /** The dictionary's place in the API. */
  path: string;
  onClose: () => void;
  children?: ReactNode;
}

export function DictionaryUpload({ title, path, onClose, children }: Props): ReactNode {
  async function upload(form: FormData): Promise<void> {
    await api.put(path, { dictionary: await readJson(form.get("file") as File) });
    toast("Saved the dictionary. It is being applied.");
  }

  return (
    <Confirm title={title} confirmLabel="Upload and apply" onConfirm={upload} onClose={onClose}>
      {children}
      <TextField
        label="Table Schema file"
        name="file"
        type="file"
        accept=".json,application/json"
        required
        hint="A Frictionless Table Schema or data package, or a DKAN data dictionary."
      />
    </Confirm>
  );
}

async function readJson(file: File): Promise<unknown> {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
  } catch {
    throw new Error(`${file.name} is not a JSON file in UTF-8.`);
  }
}
