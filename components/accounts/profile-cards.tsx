"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { DescriptionList } from "@/components/ui/description-list";
import { TextField } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { toast } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import type { UserView } from "@/lib/model/accounts";
import { ROLE_NAMES } from "./labels";
import { NewPasswordField } from "./new-password-field";

export function ProfileCard({ user }: { user: UserView }): ReactNode {
  const router = useRouter();

  async function save(values: object): Promise<void> {
    await api.patch("/account", values);
    toast("Your name is saved.");
    router.refresh();
  }

  return (
    <Card title="Profile">
      <Form submitLabel="Save name" onSubmit={save}>
        {(errorOf) => (
          <>
            <DescriptionList
              items={[
                ["Email", user.email],
                ["Role", ROLE_NAMES[user.role ?? "visitor"]],
                ["Organisations", user.organisations.map(({ name }) => name).join(", ")],
              ]}
            />
            <TextField
              label="Name"
              name="name"
              autoComplete="name"
              defaultValue={user.name ?? ""}
              error={errorOf("name")}
            />
          </>
        )}
      </Form>
    </Card>
  );
}

export function PasswordCard({ user }: { user: UserView }): ReactNode {
  async function change(values: object, form: HTMLFormElement): Promise<void> {
    await api.put("/account/password", values);
    form.reset();
    toast("Your password is changed, and you are signed out everywhere else.");
  }

  return (
    <Card title="Password">
      {user.hasPassword ? (
        <Form submitLabel="Change password" onSubmit={change}>
          {(errorOf) => (
            <>
              <input hidden readOnly autoComplete="username" value={user.email} />
              <TextField
                label="Current password"
                name="currentPassword"
                type="password"
                autoComplete="current-password"
                required
                error={errorOf("currentPassword")}
              />
              <NewPasswordField label="New password" error={errorOf("password")} />
            </>
          )}
        </Form>
      ) : (
        <p className="text-muted text-sm">
          You sign in through your identity provider, and have no password here.
        </p>
      )}
    </Card>
  );
}
