"use client";

import { useQueryClient } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { KIND_NAMES } from "@/components/accounts/labels";
import { ShownOnce } from "@/components/accounts/shown-once";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { CheckboxField, TextField } from "@/components/ui/field";
import { checkedValues, Form } from "@/components/ui/form";
import { Loaded } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import type { IssuedWebhook, WebhookView } from "@/lib/model/notifications";
import type { List } from "@/lib/model/paging";
import { FailingDeliveries, TestButton } from "./delivery-status";
import { useAdminList } from "./use-admin-list";

export function WebhooksCard(): ReactNode {
  const webhooks = useAdminList<List<WebhookView>>("/webhooks", {});
  const [isAdding, setAdding] = useState(false);
  return (
    <Card
      title="Webhooks"
      description="Signed calls that tell other systems what happened."
      actions={
        <Button size="sm" onClick={() => setAdding(true)}>
          <Plus /> Add a webhook
        </Button>
      }
    >
      <Loaded query={webhooks}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="text-muted text-sm">There are none yet.</p>
          ) : (
            <ul className="space-y-4">
              {items.map((webhook) => (
                <Webhook key={webhook.id} {...webhook} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <FailingDeliveries channel="webhook" />
      {isAdding && <AddWebhook onClose={() => setAdding(false)} />}
    </Card>
  );
}

function Webhook({ id, origin, kinds }: WebhookView): ReactNode {
  const [isRemoving, setRemoving] = useState(false);

  return (
    <li className="flex flex-wrap items-start gap-2 text-sm">
      <div className="min-w-0 grow basis-56 wrap-anywhere">
        <p className="font-medium">{origin}</p>
        <p className="text-muted">{kinds.map((kind) => KIND_NAMES[kind]).join(" · ")}</p>
      </div>
      <TestButton path={`/webhooks/${id}/test`} />
      <Button size="sm" onClick={() => setRemoving(true)}>
        Remove
      </Button>
      <Confirm
        danger
        open={isRemoving}
        title={`Remove the webhook to ${origin}?`}
        confirmLabel="Remove"
        onClose={() => setRemoving(false)}
        onConfirm={() => api.delete(`/webhooks/${id}`)}
      >
        <p>Calls that still wait for it are dropped.</p>
      </Confirm>
    </li>
  );
}

function AddWebhook({ onClose }: { onClose: () => void }): ReactNode {
  const client = useQueryClient();
  const [issued, setIssued] = useState<IssuedWebhook>();

  async function add({ url }: Record<string, string>, form: HTMLFormElement): Promise<void> {
    setIssued(await api.post<IssuedWebhook>("/webhooks", { url, kinds: checkedValues(form, "kind") }));
    await client.invalidateQueries({ queryKey: ["admin"] });
  }

  if (issued) {
    return (
      <ShownOnce title="Copy the signing secret" secret={issued.secret} onClose={onClose}>
        The receiver uses it to check that a call came from this portal.
      </ShownOnce>
    );
  }
  return (
    <Dialog title="Add a webhook" onClose={onClose}>
      <Form submitLabel="Add webhook" onSubmit={add} onCancel={onClose}>
        {(errorOf) => (
          <>
            <TextField
              label="Address"
              name="url"
              type="url"
              placeholder="https://"
              required
              error={errorOf("url")}
              hint="It is stored encrypted, and only its host is shown again."
            />
            <fieldset className="space-y-2">
              <legend className="mb-1 font-medium">Events</legend>
              {Object.entries(KIND_NAMES).map(([kind, label]) => (
                <CheckboxField
                  key={kind}
                  label={label}
                  name="kind"
                  value={kind}
                  defaultChecked={kind !== "job-finished"}
                />
              ))}
            </fieldset>
          </>
        )}
      </Form>
    </Dialog>
  );
}
