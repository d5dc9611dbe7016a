import type { ReactNode } from "react";

/** A page that has nothing to show but the reason, and the way on. */
export function DeadEnd({
  title,
  actions,
  children,
}: {
  title: string;
  actions: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="mx-auto max-w-md py-20 text-center">
      <h1 className="text-2xl font-semibold tracking-tight">{title}</h1>
      <p className="text-muted mt-2">{children}</p>
      <div className="mt-6 flex justify-center gap-2">{actions}</div>
    </div>
  );
}
