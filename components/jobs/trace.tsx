import type { ReactNode } from "react";
import { CodeBlock } from "@/components/ui/code-block";
import { Disclosure } from "@/components/ui/disclosure";

export function Trace({ trace }: { trace: string | null }): ReactNode {
  return (
    trace && (
      <Disclosure summary="Trace" className="mt-1">
        <CodeBlock>{trace}</CodeBlock>
      </Disclosure>
    )
  );
}
