"use client";

import { Plus } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Confirm } from "@/components/ui/confirm";
import { TextField } from "@/components/ui/field";
import { api } from "@/lib/client/api";
import type { IssuedToken } from "@/lib/model/accounts";
import { ShownOnce } from "./shown-once";
import { TokenTable } from "./token-table";

export function TokensCard(): ReactNode {
  const [isNaming, setNaming] = useState(false);
  const [issued, setIssued] = useState<IssuedToken>();

  async function create(form: FormData): Promise<void> {
    setIssued(await api.post<IssuedToken>("/tokens", { name: form.get("name") }));
    setNaming(false);
  }

  return (
    <Card
      flush
      title="API tokens"
      description={
        <>
          A token lets a script use{" "}
          <Link href="/api/docs" prefetch={false} className="link">
            the API
          </Link>{" "}
          as you.
        </>
      }
      actions={
        <Button size="sm" onClick={() => setNaming(true)}>
          <Plus /> New token
        </Button>
      }
    >
      <TokenTable path="/tokens" whenEmpty="Create one for each script, so that you can revoke it alone." />
      <Confirm
        open={isNaming}
        onClose={() => setNaming(false)}
        title="New API token"
        confirmLabel="Create token"
        onConfirm={create}
      >
        <TextField
          label="What is it for?"
          name="name"
          placeholder="Nightly report"
          required
          maxLength={200}
        />
      </Confirm>
      {issued && (
        <ShownOnce title="Copy your token" secret={issued.token} onClose={() => setIssued(undefined)}>
          Send it in the header <code>Authorization: Bearer</code>, and guard it like a password.
        </ShownOnce>
      )}
    </Card>
  );
}
