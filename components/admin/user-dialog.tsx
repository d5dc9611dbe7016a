"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ShownOnce } from "@/components/accounts/shown-once";
import { TokenTable } from "@/components/accounts/token-table";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { Form } from "@/components/ui/form";
import { api } from "@/lib/client/api";
import { formatDateTime } from "@/lib/client/format";
import type { IssuedLink, UserView } from "@/lib/model/accounts";
import { UserForm } from "./user-form";

export type UserTask =
  | { kind: "invite" }
  | { kind: "edit" | "reset" | "tokens" | "enable" | "disable" | "delete"; user: UserView };

export function UserDialog({ task, onClose }: { task: UserTask; onClose: () => void }): ReactNode {
  const client = useQueryClient();
  const router = useRouter();
  const [link, setLink] = useState<IssuedLink>();

  async function finish(request: Promise<unknown>): Promise<void> {
    await request;
    // Administrators may have changed their own role.
    router.refresh();
    await client.invalidateQueries({ queryKey: ["admin"] });
    onClose();
  }

  async function showLink(request: Promise<IssuedLink>): Promise<void> {
    const issued = await request;
    await client.invalidateQueries({ queryKey: ["admin"] });
    setLink(issued);
  }

  if (link) {
    return (
      <ShownOnce
        title={link.mailed ? "The link is on its way" : "Pass this link on"}
        secret={link.url}
        onClose={onClose}
      >
        {link.mailed
          ? `It is being mailed to ${link.user.email}.`
          : `This portal sends no mail, so give it to ${link.user.email} yourself.`}{" "}
        It works once, until {formatDateTime(link.expiresAt)}.
      </ShownOnce>
    );
  }
  if (task.kind === "invite") {
    return (
      <Dialog title="Invite someone" onClose={onClose}>
        <UserForm
          submitLabel="Create invitation"
          onCancel={onClose}
          onSubmit={(user) => showLink(api.post("/users", user))}
        />
      </Dialog>
    );
  }

  const { user } = task;
  const path = `/users/${user.id}`;
  switch (task.kind) {
    case "edit":
      return (
        <Dialog title={`Edit ${user.email}`} onClose={onClose}>
          <UserForm
            user={user}
            submitLabel="Save"
            onCancel={onClose}
            onSubmit={(changes) => finish(api.patch(path, changes))}
          />
        </Dialog>
      );
    case "tokens":
      return (
        <Dialog wide title={`API tokens of ${user.email}`} onClose={onClose}>
          <TokenTable path={`${path}/tokens`} whenEmpty="People create their own, on their account page." />
        </Dialog>
      );
    case "reset":
      return (
        <Dialog title={`Make a new link for ${user.email}?`} onClose={onClose}>
          <Form
            submitLabel="Make link"
            onCancel={onClose}
            onSubmit={() => showLink(api.post(`${path}/reset`))}
          >
            {() => (
              <p>
                It lets them choose a password, and replaces any earlier link. A current password works until
                then.
              </p>
            )}
          </Form>
        </Dialog>
      );
    case "enable":
      return (
        <Confirm
          title={`Enable ${user.email}?`}
          confirmLabel="Enable"
          onClose={onClose}
          onConfirm={() => finish(api.patch(path, { disabled: false }))}
        >
          <p>They can sign in again, and their API tokens work again.</p>
        </Confirm>
      );
    case "disable":
      return (
        <Confirm
          danger
          title={`Disable ${user.email}?`}
          confirmLabel="Disable"
          onClose={onClose}
          onConfirm={() => finish(api.patch(path, { disabled: true }))}
        >
          <p>They are signed out at once, and their API tokens stop working. You can enable them again.</p>
        </Confirm>
      );
    case "delete":
      return (
        <Confirm
          danger
          title={`Delete ${user.email}?`}
          confirmLabel="Delete"
          onClose={onClose}
          onConfirm={() => finish(api.delete(path))}
        >
          <p>
            Their account and tokens are gone for good. Their organisations keep the repositories, and the
            audit log keeps what they did.
          </p>
        </Confirm>
      );
  }
}
