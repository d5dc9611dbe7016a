import type { ReactNode } from "react";
import { DeadEnd } from "@/components/shell/dead-end";
import { LinkButton } from "@/components/ui/button";

export default function NotFound(): ReactNode {
  return (
    <DeadEnd
      title="Page not found"
      actions={
        <LinkButton href="/" variant="primary">
          Search the catalog
        </LinkButton>
      }
    >
      Nothing is at this address, or it is not yours to see.
    </DeadEnd>
  );
}
