import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

/** `html` must have come from `safeHtml`. */
export function RichText({ html, className, ...rest }: ComponentProps<"div"> & { html: string }): ReactNode {
  return (
    <div
      dir="auto"
      className={clsx("rich-text [&_table]:w-full [&_table]:table-fixed", className)}
      dangerouslySetInnerHTML={{ __html: html }}
      {...rest}
    />
  );
}
