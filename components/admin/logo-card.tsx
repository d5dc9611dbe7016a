"use client";

import { useMutation } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useRef } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { api } from "@/lib/client/api";

export function LogoCard({ logoUrl }: { logoUrl: string | null }): ReactNode {
  const router = useRouter();
  const picker = useRef<HTMLInputElement>(null);
  const change = useMutation({
    mutationFn: (file: File | null) => (file ? api.put("/site/logo", file) : api.delete("/site/logo")),
    onSuccess: () => router.refresh(),
  });

  function upload(input: HTMLInputElement): void {
    const [file] = input.files ?? [];
    if (file) change.mutate(file);
    input.value = "";
  }

  return (
    <Card title="Logo" description="PNG, JPEG, WebP or SVG, up to 512 KB. It stands on the dark header.">
      <div className="flex flex-wrap items-center gap-2">
        {logoUrl && (
          <img
            src={logoUrl}
            alt="The current logo"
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
          <Upload /> {logoUrl ? "Replace" : "Upload a logo"}
        </Button>
        {logoUrl && <Button onClick={() => change.mutate(null)}>Remove</Button>}
      </div>
      {change.error && (
        <Notice tone="danger" className="mt-4">
          {change.error.message}
        </Notice>
      )}
    </Card>
  );
}
