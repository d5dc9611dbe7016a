import { useMessages } from "next-intl";
import type { ReactNode } from "react";
import type { Contributor } from "@/lib/model/dataset/dataset";
import { wordFor } from "./code-words";
import { ExternalLink } from "./external-link";
import { addressOf } from "./named-link";

/** Nothing that could add a header or a second recipient to the link. */
const PLAIN_ADDRESS = /^[\w.+'-]+@[\w.-]+$/;

export function AgentLines({ agent }: { agent: Contributor }): ReactNode {
  const messages = useMessages();
  const { name, url, uri, email, phone, role, affiliation } = agent;
  const about = [role && wordFor(role, messages.record.roles), affiliation].filter(Boolean);
  return (
    <>
      <ExternalLink href={url ?? addressOf(uri)}>{name ?? url ?? uri}</ExternalLink>
      {about.length > 0 && <p className="text-muted">{about.join(" · ")}</p>}
      {email && (
        <p>
          <ExternalLink href={PLAIN_ADDRESS.test(email) ? `mailto:${email}` : undefined}>
            {email}
          </ExternalLink>
        </p>
      )}
      {phone && <p>{phone}</p>}
    </>
  );
}
