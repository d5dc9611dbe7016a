"use client";

import { Plus } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Confirm } from "@/components/ui/confirm";
import { TextField } from "@/components/ui/field";
import { api } from "@/lib/client/api";
import type { IssuedToken } from "@/lib/model/account/account";
import { ShownOnce } from "./shown-once";
import { TokenTable } from "./token-table";

export function TokensCard(): ReactNode {
  const t = useTranslations();
  const [isNaming, setNaming] = useState(false);
  const [issued, setIssued] = useState<IssuedToken>();

  async function create(form: FormData): Promise<void> {
    setIssued(await api.post<IssuedToken>("/tokens", { name: form.get("name") }));
  }

  return (
    <Card
      flush
      title={t("staff.apiTokens")}
      description={
        <>
          {t.rich("account.tokens.description", {
            link: (words) => (
              <Link href="/api/docs" prefetch={false} className="link">
                {words}
              </Link>
            ),
          })}
        </>
      }
      actions={
        <Button size="sm" onClick={() => setNaming(true)}>
          <Plus /> {t("account.tokens.newToken")}
        </Button>
      }
    >
      <TokenTable path="/tokens" whenEmpty={t("account.tokens.emptyText")} />
      <Confirm
        open={isNaming}
        onClose={() => setNaming(false)}
        title={t("account.tokens.newApiToken")}
        confirmLabel={t("account.tokens.createToken")}
        onConfirm={create}
      >
        <TextField
          label={t("account.tokens.purpose")}
          name="name"
          placeholder={t("account.tokens.purposeExample")}
          required
          maxLength={200}
        />
      </Confirm>
      {issued && (
        <ShownOnce
          title={t("account.tokens.copyYourToken")}
          secret={issued.token}
          onClose={() => setIssued(undefined)}
        >
          {t.rich("account.tokens.howToSend", { code: (words) => <code>{words}</code> })}
        </ShownOnce>
      )}
    </Card>
  );
}
