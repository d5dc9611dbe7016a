"use client";

import type { ReactNode } from "react";
import { DeadEnd } from "@/components/shell/dead-end";
import { Button } from "@/components/ui/button";

export default function ErrorPage({ error }: { error: Error & { digest?: string } }): ReactNode {
  return (
    <DeadEnd
      title="This page could not be shown"
      actions={
        <Button variant="primary" onClick={() => window.location.reload()}>
          Try again
        </Button>
      }
    >
      The fault is the portal’s.{" "}
      {error.digest && `If it lasts, give an administrator the reference ${error.digest}.`}
    </DeadEnd>
  );
}
