import { type ReactNode, useState } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { fieldError } from "@/lib/client/api";

interface FoldProps {
  title: string;
  /** The fields inside. A refusal that names one unfolds it. */
  fields: string[];
  error: unknown;
  startsOpen?: boolean;
  children: ReactNode;
}

export function Fold({ title, fields, error, startsOpen = false, children }: FoldProps): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <Disclosure
      summary={title}
      className="border-t pt-4"
      open={isOpen || fields.some((field) => fieldError(error, field))}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      {children}
    </Disclosure>
  );
}
