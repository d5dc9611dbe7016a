"use client";

import { Building2, Plus } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Confirm } from "@/components/ui/confirm";
import { TextField } from "@/components/ui/field";
import { PagedTable } from "@/components/ui/paged-table";
import { SearchBox } from "@/components/ui/search-box";
import { EmptyState } from "@/components/ui/states";
import { api, withQuery } from "@/lib/client/api";
import { useSeen } from "@/lib/client/use-seen";
import { useUrlState } from "@/lib/client/use-url-state";
import type { OrganisationView } from "@/lib/model/account/account";
import type { List } from "@/lib/model/paging";
import { PAGE_SIZE, useAdminList } from "./use-admin-list";

type Task = { kind: "create" } | { kind: "rename" | "delete"; organisation: OrganisationView };

export function OrganisationList(): ReactNode {
  const t = useTranslations();
  const [filters, update] = useUrlState({ q: "", offset: 0 });
  const organisations = useAdminList<List<OrganisationView>>("/organisations", filters);
  const [task, setTask] = useState<Task>();

  const linkTo = (page: string, organisationId: string, text: string): ReactNode => (
    <Link className="link" prefetch={false} href={withQuery(page, { organisationId })}>
      {text}
    </Link>
  );
  const empty = (
    <EmptyState
      icon={Building2}
      title={filters.q ? t("admin.organisations.noMatchTitle") : t("admin.organisations.emptyTitle")}
    >
      {t("admin.organisations.emptyText")}
    </EmptyState>
  );

  return (
    <>
      <div className="mb-4 flex flex-wrap items-center gap-2">
        <SearchBox
          label={t("admin.organisations.searchOrganisations")}
          value={filters.q}
          onChange={(q) => update({ q })}
          className="grow basis-56 sm:max-w-xs"
        />
        <Button variant="primary" className="ml-auto" onClick={() => setTask({ kind: "create" })}>
          <Plus /> {t("staff.newOrganisation")}
        </Button>
      </div>
      <Card flush>
        <PagedTable
          label={t("staff.organisations")}
          query={organisations}
          limit={PAGE_SIZE}
          offset={filters.offset}
          onPage={update}
          empty={empty}
          columns={[
            {
              header: t("common.name"),
              wide: true,
              cell: ({ name }) => <span className="font-medium wrap-anywhere">{name}</span>,
            },
            {
              header: t("admin.organisations.members"),
              cell: ({ id, members }) =>
                linkTo("/admin/users", id, t("admin.organisations.memberCount", { count: members })),
            },
            {
              header: t("signedIn.repositories"),
              cell: ({ id, repositories }) =>
                linkTo(
                  "/repositories",
                  id,
                  t("admin.organisations.repositoryCount", { count: repositories }),
                ),
            },
            {
              header: t("staff.actions"),
              hideHeader: true,
              cell: (organisation) => (
                <div className="flex gap-2 md:-my-1.5 md:justify-end">
                  <Button size="sm" onClick={() => setTask({ kind: "rename", organisation })}>
                    {t("admin.organisations.rename")}
                  </Button>
                  <Button size="sm" onClick={() => setTask({ kind: "delete", organisation })}>
                    {t("staff.delete")}
                  </Button>
                </div>
              ),
            },
          ]}
        />
      </Card>
      {task && <TaskDialog task={task} onClose={() => setTask(undefined)} />}
    </>
  );
}

function TaskDialog({ task, onClose }: { task: Task; onClose: () => void }): ReactNode {
  const t = useTranslations();
  const seen = useSeen(task.kind === "create" ? "" : task.organisation.etag);
  if (task.kind === "create") {
    return (
      <Confirm
        title={t("staff.newOrganisation")}
        confirmLabel={t("admin.organisations.create")}
        onClose={onClose}
        onConfirm={(form) => api.post("/organisations", Object.fromEntries(form))}
      >
        <TextField label={t("common.name")} name="name" required />
      </Confirm>
    );
  }

  const { id, name } = task.organisation;
  return task.kind === "rename" ? (
    <Confirm
      title={t("admin.organisations.renameTitle", { name })}
      confirmLabel={t("admin.organisations.rename")}
      onClose={onClose}
      onConfirm={(form) => api.patch(`/organisations/${id}`, Object.fromEntries(form), seen)}
    >
      <TextField label={t("common.name")} name="name" required defaultValue={name} />
    </Confirm>
  ) : (
    <Confirm
      danger
      title={t("admin.organisations.deleteQuestion", { name })}
      confirmLabel={t("staff.delete")}
      onClose={onClose}
      onConfirm={() => api.delete(`/organisations/${id}`, {}, seen)}
    >
      <p>{t("admin.organisations.deleteCondition")}</p>
    </Confirm>
  );
}
