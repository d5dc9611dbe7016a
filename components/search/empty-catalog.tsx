import { Sprout } from "lucide-react";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/states";
import type { Actor } from "@/lib/model/actor";

export function EmptyCatalog({ role }: { role: Actor["role"] }): ReactNode {
  const action = (
    <>
      <LinkButton variant="primary" href="/repositories">
        {role === "visitor" ? "Sign in to add a repository" : "Manage repositories"}
      </LinkButton>
      {role === "admin" && <LinkButton href="/approvals">Open approvals</LinkButton>}
    </>
  );
  return (
    <Card className="mx-auto max-w-3xl">
      <EmptyState icon={Sprout} title="No datasets are published yet" action={action}>
        Datasets appear here once a repository has been harvested and an administrator has approved them.
      </EmptyState>
    </Card>
  );
}
