"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { useOrganisations } from "@/components/repositories/queries";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { SelectField, TextAreaField, TextField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Refusal } from "@/components/ui/refusal";
import { Loaded } from "@/components/ui/states";
import { toast } from "@/components/ui/toast";
import { api, fieldError, withQuery } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { editedFields, useSeen } from "@/lib/client/use-seen";
import type { HandMadeFile, UploadView } from "@/lib/model/dataset/hand-made";
import type { StaffDatasetDetail } from "@/lib/model/dataset/review";
import { textIn, valuesIn, valuesOf } from "./dataset-values";
import { FileFields, type FileDraft } from "./file-fields";

const BACK = "/datastore/status";

function readDataset(id: string): Promise<StaffDatasetDetail> {
  return api.get(`/review/datasets/${encodeURIComponent(id)}`);
}

export function DatasetFormPage(): ReactNode {
  const t = useTranslations();
  const id = useSearchParams().get("edit");
  const existing = useQuery({
    queryKey: ["review", "dataset", id],
    queryFn: () => readDataset(id ?? ""),
    enabled: id !== null,
  });

  return (
    <div className="mx-auto max-w-3xl">
      <PageHeader
        title={id ? t("datastore.form.editDataset") : t("staff.addDataset")}
        description={t("datastore.form.description")}
        back={{ href: BACK, label: t("signedIn.datastore") }}
      />
      {id ? (
        <Loaded query={existing}>{(dataset) => <DatasetForm key={dataset.id} dataset={dataset} />}</Loaded>
      ) : (
        <DatasetForm />
      )}
    </div>
  );
}

function DatasetForm({ dataset }: { dataset?: StaffDatasetDetail }): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const [opened] = useState(dataset && valuesOf(dataset.document));
  const seen = useSeen(dataset?.etag ?? "");
  const [files, setFiles] = useState<FileDraft[]>(
    opened?.files.map((file, key) => ({ ...file, key, kind: "link" })) ?? [
      { key: 0, kind: "upload", url: "" },
    ],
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

  /** Resolves to whether there was anything to send. */
  async function send(form: FormData): Promise<boolean> {
    // A hand-made dataset's repository is named for its organisation.
    const organisationId = dataset?.repositoryId.replace(/^direct-/, "") ?? textIn(form, "organisationId");
    const links: HandMadeFile[] = [];
    for (const file of files) links.push(await linkTo(file, organisationId));
    const values = valuesIn(form, links);
    if (!dataset || !opened) return api.post("/datasets", { ...values, organisationId }).then(() => true);

    const edits = editedFields(opened, values);
    if (Object.keys(edits).length === 0) return false;
    // The whole dataset is sent, so the edits are laid over what a colleague may have saved.
    const latest = await readDataset(dataset.id);
    await api.put(`/datasets/${dataset.id}`, { ...valuesOf(latest.document), ...edits }, seen);
    return true;
  }

  const submit = useAction(send, {
    onSuccess(wasSent) {
      toast(wasSent ? t("datastore.form.submitted") : t("datastore.form.unchanged"));
      router.push(BACK);
    },
  });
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
        <Notice tone="warning" title={t("datastore.form.rejected")}>
          {dataset.rejection.reason}
        </Notice>
      )}
      <Card title={t("datastore.form.aboutDataset")}>
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField
            label={t("staff.title")}
            required
            className="sm:col-span-2"
            defaultValue={opened?.title}
            {...field("title")}
          />
          <TextAreaField
            label={t("common.description")}
            rows={4}
            className="sm:col-span-2"
            defaultValue={opened?.description}
            {...field("description")}
          />
          <TextField
            label={t("common.keywords")}
            hint={t("datastore.form.keywordsHint")}
            defaultValue={opened?.keywords.join(", ")}
            {...field("keywords")}
          />
          <TextField
            label={t("common.licence")}
            hint={t("datastore.form.licenceHint")}
            defaultValue={opened?.license}
            {...field("license")}
          />
          <TextField
            label={t("staff.contactEmail")}
            type="email"
            hint={t("datastore.form.contactHint")}
            defaultValue={opened?.contactEmail}
            {...field("contactEmail")}
          />
          {!dataset && (
            <SelectField
              label={t("staff.organisation")}
              required
              hint={organisations?.length === 0 && t("datastore.form.noOrganisation")}
              {...field("organisationId")}
            >
              {organisations?.length !== 1 && <option value="">{t("datastore.form.chooseOne")}</option>}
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
          title={
            files.length > 1 ? t("datastore.form.numberedFile", { place: index + 1 }) : t("staff.csvFile")
          }
          draft={file}
          errorOf={(name) => fieldError(submit.error, `files.${index}.${name}`)}
          onChange={(changes) => change(file.key, changes)}
          onRemove={files.length > 1 ? () => setFiles(files.filter((other) => other !== file)) : undefined}
        />
      ))}

      {submit.error && <Refusal error={submit.error} />}
      <div className="flex flex-wrap gap-2">
        <Button
          className="mr-auto max-sm:w-full"
          onClick={() => setFiles([...files, { key: Date.now(), kind: "upload", url: "" }])}
        >
          <Plus /> {t("datastore.form.addAnotherFile")}
        </Button>
        <LinkButton href={BACK} variant="ghost">
          {t("common.cancel")}
        </LinkButton>
        <Button type="submit" variant="primary" busy={submit.isPending || submit.isSuccess}>
          {t("datastore.form.submitForApproval")}
        </Button>
      </div>
    </form>
  );
}
