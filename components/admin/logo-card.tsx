"use client";

import { Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useRef } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Refusal } from "@/components/ui/refusal";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import type { Draft } from "@/lib/client/use-draft";
import type { SettingsView, SiteSettings } from "@/lib/model/site/site";

export function LogoCard({ draft }: { draft: Draft<SettingsView, SiteSettings> }): ReactNode {
  const t = useTranslations();
  const { logoUrl } = draft.saved;
  const router = useRouter();
  const picker = useRef<HTMLInputElement>(null);
  const change = useAction(
    (file: File | null) =>
      draft.write(({ etag }) =>
        file ? api.put("/site/logo", file, etag) : api.delete("/site/logo", {}, etag),
      ),
    { onSuccess: () => router.refresh() },
  );

  function upload(input: HTMLInputElement): void {
    const [file] = input.files ?? [];
    if (file) change.mutate(file);
    input.value = "";
  }

  return (
    <Card title={t("admin.logo.title")} description={t("admin.logo.description")}>
      <div className="flex flex-wrap items-center gap-2">
        {logoUrl && (
          <img
            src={logoUrl}
            alt={t("admin.logo.currentLogo")}
            className="bg-band mr-2 h-14 max-w-48 rounded-md object-contain p-3"
          />
        )}
        <input
          ref={picker}
          hidden
          type="file"
          accept=".png,.jpg,.jpeg,.webp,.svg"
          onChange={({ target }) => upload(target)}
        />
        <Button busy={change.isPending} onClick={() => picker.current?.click()}>
          <Upload /> {logoUrl ? t("admin.logo.replace") : t("admin.logo.uploadLogo")}
        </Button>
        {logoUrl && (
          <Button disabled={change.isPending} onClick={() => change.mutate(null)}>
            {t("staff.remove")}
          </Button>
        )}
      </div>
      {change.error && (
        <div className="mt-4">
          <Refusal error={change.error} />
        </div>
      )}
    </Card>
  );
}
