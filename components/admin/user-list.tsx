"use client";

import { UserPlus, Users, X } from "lucide-react";
import { useTranslations, useMessages } from "next-intl";
import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Options, SelectField } from "@/components/ui/field";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { PagedTable } from "@/components/ui/paged-table";
import { RelativeTime } from "@/components/ui/relative-time";
import { SearchBox } from "@/components/ui/search-box";
import { EmptyState } from "@/components/ui/states";
import { Status } from "@/components/ui/status";
import { useFormat } from "@/lib/client/format";
import { useUrlState } from "@/lib/client/use-url-state";
import type { UserView } from "@/lib/model/account/account";
import { type Standing, standingOf } from "@/lib/model/account/labels";
import type { List } from "@/lib/model/paging";
import { PAGE_SIZE, useAdminList } from "./use-admin-list";
import { UserDialog, type UserTask } from "./user-dialog";

const LOOKS: Record<Standing, ComponentProps<typeof Status>["status"]> = {
  active: "healthy",
  open: "waiting",
  failed: "failed",
  expired: "partial",
  waiting: "pending",
  disabled: "cancelled",
};

export function UserList(): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const messages = useMessages();
  const [filters, update] = useUrlState({ q: "", organisationId: "", standing: "", offset: 0 });
  const { standing, ...query } = filters;
  const isInvitation = ["open", "failed", "expired"].includes(standing);
  const users = useAdminList<List<UserView>>("/users", {
    ...query,
    [isInvitation ? "invitation" : "status"]: standing,
  });
  const [task, setTask] = useState<UserTask>();

  return (
    <>
      <div className="mb-4 flex flex-wrap items-center gap-2">
        <SearchBox
          label={t("admin.users.searchUsers")}
          value={filters.q}
          onChange={(q) => update({ q })}
          className="grow basis-40 sm:max-w-xs"
        />
        <SelectField
          hideLabel
          label={t("staff.status")}
          value={standing}
          onChange={({ target }) => update({ standing: target.value })}
        >
          <option value="">{t("staff.anyStatus")}</option>
          <Options labels={messages.admin.standings} />
        </SelectField>
        {filters.organisationId && (
          <Button onClick={() => update({ organisationId: "" })}>
            <X /> {t("admin.users.showEveryOrganisation")}
          </Button>
        )}
        <Button variant="primary" className="ml-auto" onClick={() => setTask({ kind: "invite" })}>
          <UserPlus /> {t("admin.users.invite")}
        </Button>
      </div>
      <Card flush>
        <PagedTable
          label={t("staff.users")}
          query={users}
          limit={PAGE_SIZE}
          offset={filters.offset}
          onPage={update}
          empty={
            <EmptyState icon={Users} title={t("admin.users.noMatchTitle")}>
              {t("admin.users.noMatchText")}
            </EmptyState>
          }
          columns={[
            {
              header: t("admin.users.user"),
              wide: true,
              cell: ({ name, email }) => (
                <div className="wrap-anywhere">
                  <p className="font-medium">{name ?? email}</p>
                  {name && <p className="text-muted">{email}</p>}
                </div>
              ),
            },
            { header: t("staff.role"), cell: ({ role }) => t(`signedIn.roles.${role ?? "visitor"}`) },
            { header: t("staff.status"), cell: (user) => <UserStanding user={user} /> },
            {
              header: t("staff.organisations"),
              cell: ({ organisations }) =>
                format.list(organisations.map(({ name }) => name)) || (
                  <span className="text-muted">{t("common.none")}</span>
                ),
            },
            {
              header: t("admin.users.lastSignIn"),
              cell: ({ lastSignInAt }) => <RelativeTime time={lastSignInAt} />,
            },
            {
              header: t("staff.actions"),
              hideHeader: true,
              cell: (user) => <Actions user={user} onStart={setTask} />,
            },
          ]}
        />
      </Card>
      {task && <UserDialog task={task} onClose={() => setTask(undefined)} />}
    </>
  );
}

function UserStanding({ user }: { user: UserView }): ReactNode {
  const t = useTranslations();
  const standing = standingOf(user);
  const cause = user.invitation?.mailError;
  return (
    <>
      <Status status={LOOKS[standing]} label={t(`admin.standings.${standing}`)} />
      {cause && (
        <p
          title={cause}
          className="text-muted mt-1 line-clamp-3 max-w-56 text-xs whitespace-normal wrap-anywhere"
        >
          {cause}
        </p>
      )}
    </>
  );
}

function Actions({ user, onStart }: { user: UserView; onStart: (task: UserTask) => void }): ReactNode {
  const t = useTranslations();
  const isDisabled = user.status === "disabled";
  return (
    <div className="flex items-center gap-1 md:-my-1.5 md:justify-end">
      <Button size="sm" onClick={() => onStart({ kind: "edit", user })}>
        {user.role ? t("staff.edit") : t("admin.users.giveRole")}
      </Button>
      <Menu label={t("admin.users.actionsFor", { email: user.email })}>
        <MenuItem disabled={isDisabled} onSelect={() => onStart({ kind: "reset", user })}>
          {user.status === "invited" ? t("admin.users.inviteAgain") : t("admin.users.resetPassword")}
        </MenuItem>
        <MenuItem onSelect={() => onStart({ kind: "tokens", user })}>{t("staff.apiTokens")}</MenuItem>
        <MenuItem href={`/admin/audit?actorId=${user.id}`}>{t("admin.users.whatTheyDid")}</MenuItem>
        <MenuSeparator />
        <MenuItem onSelect={() => onStart({ kind: isDisabled ? "enable" : "disable", user })}>
          {isDisabled ? t("admin.users.decisions.enable.verb") : t("admin.users.decisions.disable.verb")}
        </MenuItem>
        <MenuItem danger onSelect={() => onStart({ kind: "delete", user })}>
          {t("staff.delete")}
        </MenuItem>
      </Menu>
    </div>
  );
}
