"use client";

import { UserPlus, Users, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ROLE_NAMES } from "@/components/accounts/labels";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { PagedTable } from "@/components/ui/paged-table";
import { RelativeTime } from "@/components/ui/relative-time";
import { SearchBox } from "@/components/ui/search-box";
import { EmptyState } from "@/components/ui/states";
import { Status } from "@/components/ui/status";
import { useUrlState } from "@/lib/client/use-url-state";
import type { UserStatus, UserView } from "@/lib/model/accounts";
import type { List } from "@/lib/model/paging";
import { PAGE_SIZE, useAdminList } from "./use-admin-list";
import { UserDialog, type UserTask } from "./user-dialog";

const STATUS_BADGES: Record<UserStatus, ReactNode> = {
  active: <Status status="healthy" label="Active" />,
  invited: <Status status="waiting" label="Invited" />,
  waiting: <Status status="pending" label="Needs a role" />,
  disabled: <Status status="cancelled" label="Disabled" />,
};

export function UserList(): ReactNode {
  const [filters, update] = useUrlState({ q: "", organisationId: "", offset: 0 });
  const users = useAdminList<List<UserView>>("/users", filters);
  const [task, setTask] = useState<UserTask>();

  return (
    <>
      <div className="mb-4 flex flex-wrap items-center gap-2">
        <SearchBox
          label="Search users"
          value={filters.q}
          onChange={(q) => update({ q })}
          className="grow basis-40 sm:max-w-xs"
        />
        {filters.organisationId && (
          <Button onClick={() => update({ organisationId: "" })}>
            <X /> Show every organisation
          </Button>
        )}
        <Button variant="primary" className="ml-auto" onClick={() => setTask({ kind: "invite" })}>
          <UserPlus /> Invite
        </Button>
      </div>
      <Card flush>
        <PagedTable
          label="Users"
          query={users}
          limit={PAGE_SIZE}
          offset={filters.offset}
          onPage={update}
          empty={
            <EmptyState icon={Users} title="Nobody matches">
              Try other words, or invite them.
            </EmptyState>
          }
          columns={[
            {
              header: "User",
              wide: true,
              cell: ({ name, email }) => (
                <div className="wrap-anywhere">
                  <p className="font-medium">{name ?? email}</p>
                  {name && <p className="text-muted">{email}</p>}
                </div>
              ),
            },
            { header: "Role", cell: ({ role }) => ROLE_NAMES[role ?? "visitor"] },
            { header: "Status", cell: ({ status }) => STATUS_BADGES[status] },
            {
              header: "Organisations",
              cell: ({ organisations }) =>
                organisations.map(({ name }) => name).join(", ") || <span className="text-muted">None</span>,
            },
            { header: "Last sign-in", cell: ({ lastSignInAt }) => <RelativeTime time={lastSignInAt} /> },
            {
              header: "Actions",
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

function Actions({ user, onStart }: { user: UserView; onStart: (task: UserTask) => void }): ReactNode {
  const isDisabled = user.status === "disabled";
  return (
    <div className="flex items-center gap-1 md:-my-1.5 md:justify-end">
      <Button size="sm" onClick={() => onStart({ kind: "edit", user })}>
        {user.role ? "Edit" : "Give a role"}
      </Button>
      <Menu label={`More actions for ${user.email}`}>
        <MenuItem disabled={isDisabled} onSelect={() => onStart({ kind: "reset", user })}>
          {user.status === "invited" ? "Invite again" : "Reset password"}
        </MenuItem>
        <MenuItem onSelect={() => onStart({ kind: "tokens", user })}>API tokens</MenuItem>
        <MenuItem href={`/admin/audit?actorId=${user.id}`}>What they did</MenuItem>
        <MenuSeparator />
        <MenuItem onSelect={() => onStart({ kind: isDisabled ? "enable" : "disable", user })}>
          {isDisabled ? "Enable" : "Disable"}
        </MenuItem>
        <MenuItem danger onSelect={() => onStart({ kind: "delete", user })}>
          Delete
        </MenuItem>
      </Menu>
    </div>
  );
}
