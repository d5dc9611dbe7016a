"use client";

import { Plus } from "lucide-react";
import { useTranslations, useMessages } from "next-intl";
import { type ReactNode, useState } from "react";
import { ShownOnce } from "@/components/accounts/shown-once";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { CheckboxField, TextField } from "@/components/ui/field";
import { checkedValues, Form } from "@/components/ui/form";
import { Loaded } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import type { IssuedWebhook, WebhookView } from "@/lib/model/account/notifications";
import type { List } from "@/lib/model/paging";
import { FailingDeliveries, TestButton } from "./delivery-status";
import { useAdminList } from "./use-admin-list";

export function WebhooksCard(): ReactNode {
  const t = useTranslations();
  const webhooks = useAdminList<List<WebhookView>>("/webhooks", {});
  const [isAdding, setAdding] = useState(false);
  return (
    <Card
      title={t("admin.webhooks.title")}
      description={t("admin.webhooks.description")}
      actions={
        <Button size="sm" onClick={() => setAdding(true)}>
          <Plus /> {t("admin.webhooks.add")}
        </Button>
      }
    >
      <Loaded query={webhooks}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="text-muted text-sm">{t("admin.webhooks.empty")}</p>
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

function Webhook({ id, origin, kinds, etag }: WebhookView): ReactNode {
  const t = useTranslations();
  const [isRemoving, setRemoving] = useState(false);

  return (
    <li className="flex flex-wrap items-start gap-2 text-sm">
      <div className="min-w-0 grow basis-56 wrap-anywhere">
        <p className="font-medium">{origin}</p>
        <p className="text-muted">{kinds.map((kind) => t(`staff.notificationKinds.${kind}`)).join(" · ")}</p>
      </div>
      <TestButton path={`/webhooks/${id}/test`} />
      <Button size="sm" onClick={() => setRemoving(true)}>
        {t("staff.remove")}
      </Button>
      <Confirm
        danger
        open={isRemoving}
        title={t("admin.webhooks.removeQuestion", { origin })}
        confirmLabel={t("staff.remove")}
        onClose={() => setRemoving(false)}
        onConfirm={() => api.delete(`/webhooks/${id}`, {}, etag)}
      >
        <p>{t("admin.webhooks.removeEffect")}</p>
      </Confirm>
    </li>
  );
}

function AddWebhook({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations();
  const messages = useMessages();
  const [issued, setIssued] = useState<IssuedWebhook>();

  async function add({ url }: Record<string, string>, form: HTMLFormElement): Promise<void> {
    setIssued(await api.post<IssuedWebhook>("/webhooks", { url, kinds: checkedValues(form, "kind") }));
  }

  if (issued) {
    return (
      <ShownOnce title={t("admin.webhooks.secretTitle")} secret={issued.secret} onClose={onClose}>
        {t("admin.webhooks.secretText")}
      </ShownOnce>
    );
  }
  return (
    <Dialog title={t("admin.webhooks.add")} onClose={onClose}>
      <Form submitLabel={t("admin.webhooks.submit")} onSubmit={add} onCancel={onClose}>
        {(errorOf) => (
          <>
            <TextField
              label={t("common.address")}
              name="url"
              type="url"
              placeholder={t("staff.urlPlaceholder")}
              required
              error={errorOf("url")}
              hint={t("admin.webhooks.addressHint")}
            />
            <fieldset className="space-y-2">
              <legend className="mb-1 font-medium">{t("admin.webhooks.events")}</legend>
              {Object.entries(messages.staff.notificationKinds).map(([kind, label]) => (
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
