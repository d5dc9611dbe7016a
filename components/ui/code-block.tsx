import type { ReactNode } from "react";

export function CodeBlock({ children }: { children: ReactNode }): ReactNode {
  return (
    <pre
      tabIndex={0}
      className="bg-sunken max-h-96 overflow-auto rounded-md p-3 font-mono text-xs leading-relaxed wrap-anywhere whitespace-pre-wrap"
    >
      {children}
    </pre>
  );
}
