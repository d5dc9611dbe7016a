"use client";

import { Building2, Plus } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Confirm } from "@/components/ui/confirm";
import { TextField } from "@/components/ui/field";
import { PagedTable } from "@/components/ui/paged-table";
import { SearchBox } from "@/components/ui/search-box";
import { EmptyState } from "@/components/ui/states";
import { api, withQuery } from "@/lib/client/api";
import { plural } from "@/lib/client/format";
import { useUrlState } from "@/lib/client/use-url-state";
import type { OrganisationView } from "@/lib/model/accounts";
import type { List } from "@/lib/model/paging";
import { PAGE_SIZE, useAdminList } from "./use-admin-list";

type Task = { kind: "create" } | { kind: "rename" | "delete"; organisation: OrganisationView };

export function OrganisationList(): ReactNode {
  const [filters, update] = useUrlState({ q: "", offset: 0 });
  const organisations = useAdminList<List<OrganisationView>>("/organisations", filters);
  const [task, setTask] = useState<Task>();

  const linkTo = (page: string, organisationId: string, text: string): ReactNode => (
    <Link className="link" prefetch={false} href={withQuery(page, { organisationId })}>
      {text}
    </Link>
  );
  const empty = (
    <EmptyState icon={Building2} title={filters.q ? "No organisation matches" : "No organisations yet"}>
      An organisation owns repositories, and its members share them. Create one, then invite its publishers.
    </EmptyState>
  );

  return (
    <>
      <div className="mb-4 flex flex-wrap items-center gap-2">
        <SearchBox
          label="Search organisations"
          value={filters.q}
          onChange={(q) => update({ q })}
          className="grow basis-56 sm:max-w-xs"
        />
        <Button variant="primary" className="ml-auto" onClick={() => setTask({ kind: "create" })}>
          <Plus /> New organisation
        </Button>
      </div>
      <Card flush>
        <PagedTable
          label="Organisations"
          query={organisations}
          limit={PAGE_SIZE}
          offset={filters.offset}
          onPage={update}
          empty={empty}
          columns={[
            {
              header: "Name",
              wide: true,
              cell: ({ name }) => <span className="font-medium wrap-anywhere">{name}</span>,
            },
            {
              header: "Members",
              cell: ({ id, members }) => linkTo("/admin/users", id, plural(members, "member")),
            },
            {
              header: "Repositories",
              cell: ({ id, repositories }) =>
                linkTo("/repositories", id, plural(repositories, "repository", "repositories")),
            },
            {
              header: "Actions",
              hideHeader: true,
              cell: (organisation) => (
                <div className="flex gap-2 md:-my-1.5 md:justify-end">
                  <Button size="sm" onClick={() => setTask({ kind: "rename", organisation })}>
                    Rename
                  </Button>
                  <Button size="sm" onClick={() => setTask({ kind: "delete", organisation })}>
                    Delete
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
  if (task.kind === "create") {
    return (
      <Confirm
        title="New organisation"
        confirmLabel="Create"
        onClose={onClose}
        onConfirm={(form) => api.post("/organisations", Object.fromEntries(form))}
      >
        <TextField label="Name" name="name" required />
      </Confirm>
    );
  }

  const { id, name } = task.organisation;
  return task.kind === "rename" ? (
    <Confirm
      title={`Rename ${name}`}
      confirmLabel="Rename"
      onClose={onClose}
      onConfirm={(form) => api.patch(`/organisations/${id}`, Object.fromEntries(form))}
    >
      <TextField label="Name" name="name" required defaultValue={name} />
    </Confirm>
  ) : (
    <Confirm
      danger
      title={`Delete ${name}?`}
      confirmLabel="Delete"
      onClose={onClose}
      onConfirm={() => api.delete(`/organisations/${id}`)}
    >
      <p>Only an organisation with no members and no repositories can be deleted.</p>
    </Confirm>
  );
}
