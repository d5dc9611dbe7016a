"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import { useState, type ReactNode } from "react";
import { useOrganisations } from "@/components/repositories/queries";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { SelectField, TextAreaField, TextField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { toast } from "@/components/ui/toast";
import { api, fieldError, withQuery } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import type { HandMadeFile, SubmittedDataset, UploadView } from "@/lib/model/hand-made-dataset";
import type { StaffDatasetDetail } from "@/lib/model/review";
import { FileFields, type FileDraft } from "./file-fields";

const BACK = { href: "/datastore/status", label: "Datastore" };

export function DatasetFormPage(): ReactNode {
  const id = useSearchParams().get("edit");
  const existing = useQuery({
    queryKey: ["review", "dataset", id],
    queryFn: () => api.get<StaffDatasetDetail>(`/review/datasets/${encodeURIComponent(id ?? "")}`),
    enabled: id !== null,
  });

  return (
    <div className="mx-auto max-w-3xl">
      <PageHeader
        title={id ? "Edit a dataset" : "Add a dataset"}
        description="For data that is in no catalog. Once it is approved, its CSV files become tables."
        back={BACK}
      />
      {id ? (
        <Loaded query={existing}>{(dataset) => <DatasetForm dataset={dataset} />}</Loaded>
      ) : (
        <DatasetForm />
      )}
    </div>
  );
}

function DatasetForm({ dataset }: { dataset?: StaffDatasetDetail }): ReactNode {
  const router = useRouter();
  const document = dataset?.document;
  const [files, setFiles] = useState<FileDraft[]>(
    document?.distributions.map(({ downloadUrl = "", title, describedBy }, key) => {
      return { key, kind: "link", url: downloadUrl, title, describedBy };
    }) ?? [{ key: 0, kind: "upload", url: "" }],
  );
  const organisations = useOrganisations().data;

  function change(key: number, changes: Partial<FileDraft>): void {
    setFiles((all) => all.map((file) => (file.key === key ? { ...file, ...changes } : file)));
  }

  /** An upload is remembered, so that correcting another field does not send the file again. */
  async function linkTo(draft: FileDraft, organisationId?: string): Promise<HandMadeFile> {
    const { key, kind, file, uploaded, title, describedBy } = draft;
    let url =
      kind === "link" ? draft.url : uploaded?.organisationId === organisationId ? uploaded?.url : undefined;
    if (url === undefined && file) {
      const path = withQuery("/uploads", { fileName: file.name, organisationId });
      url = (await api.post<UploadView>(path, file.slice(0, file.size, "text/csv"))).url;
      change(key, { uploaded: { url, organisationId } });
    }
    return { url: url ?? "", title: title || undefined, describedBy: describedBy || undefined };
  }

  const submit = useAction(
    async (form: FormData) => {
      const text = (name: string): string | undefined => String(form.get(name) ?? "").trim() || undefined;
      // A hand-made dataset's repository is named for its organisation.
      const organisationId = dataset?.repositoryId.replace(/^direct-/, "") ?? text("organisationId");
      const links: HandMadeFile[] = [];
      for (const file of files) links.push(await linkTo(file, organisationId));
      const body = {
        ...Object.fromEntries(
          ["title", "description", "license", "contactEmail"].map((name) => [name, text(name)]),
        ),
        keywords: text("keywords")?.split(","),
        organisationId,
        files: links,
      };
      return dataset
        ? api.put<SubmittedDataset>(`/datasets/${dataset.id}`, body)
        : api.post<SubmittedDataset>("/datasets", body);
    },
    {
      onSuccess() {
        toast("Submitted. An administrator reviews it next.");
        router.push(BACK.href);
      },
    },
  );
  const field = (name: string) => ({ name, error: fieldError(submit.error, name) });

  return (
    <form
      className="space-y-6"
      onSubmit={(event) => {
        event.preventDefault();
        submit.mutate(new FormData(event.currentTarget));
      }}
    >
      {dataset?.rejection && (
        <Notice tone="warning" title="An administrator rejected the last version.">
          {dataset.rejection.reason}
        </Notice>
      )}
      <Card title="About the dataset">
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField
            label="Title"
            required
            className="sm:col-span-2"
            defaultValue={document?.title}
            {...field("title")}
          />
          <TextAreaField
            label="Description"
            rows={4}
            className="sm:col-span-2"
            defaultValue={document?.description}
            {...field("description")}
          />
          <TextField
            label="Keywords"
            hint="Separate them with commas."
            defaultValue={document?.keywords.join(", ")}
            {...field("keywords")}
          />
          <TextField
            label="Licence"
            hint="Its name or its URL."
            defaultValue={document?.license?.url ?? document?.license?.title}
            {...field("license")}
          />
          <TextField
            label="Contact email"
            type="email"
            hint="Shown to the public."
            defaultValue={document?.contacts[0]?.email}
            {...field("contactEmail")}
          />
          {!dataset && (
            <SelectField
              label="Organisation"
              required
              hint={
                organisations?.length === 0 && "There is none yet. An administrator creates them under Admin."
              }
              {...field("organisationId")}
            >
              {organisations?.length !== 1 && <option value="">Choose one</option>}
              {organisations?.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </SelectField>
          )}
        </div>
      </Card>

      {files.map((file, index) => (
        <FileFields
          key={file.key}
          title={files.length > 1 ? `CSV file ${index + 1}` : "CSV file"}
          draft={file}
          errorOf={(name) => fieldError(submit.error, `files.${index}.${name}`)}
          onChange={(changes) => change(file.key, changes)}
          onRemove={files.length > 1 ? () => setFiles(files.filter((other) => other !== file)) : undefined}
        />
      ))}

      {submit.error && <Notice tone="danger">{submit.error.message}</Notice>}
      <div className="flex flex-wrap gap-2">
        <Button
          className="mr-auto max-sm:w-full"
          onClick={() => setFiles([...files, { key: Date.now(), kind: "upload", url: "" }])}
        >
          <Plus /> Add another file
        </Button>
        <LinkButton href={BACK.href} variant="ghost">
          Cancel
        </LinkButton>
        <Button type="submit" variant="primary" busy={submit.isPending}>
          Submit for approval
        </Button>
      </div>
    </form>
  );
}
