import type { ReactNode } from "react";

interface ExternalLinkProps {
  /** Without one, the content is drawn as plain text. Documents hold only links that name a location. */
  href: string | undefined;
  className?: string;
  children?: ReactNode;
}

export function ExternalLink({ href, className = "link", children = href }: ExternalLinkProps): ReactNode {
  if (!href) return children;
  return (
    <a href={href} rel="nofollow noreferrer" className={className}>
      {children}
    </a>
  );
}
