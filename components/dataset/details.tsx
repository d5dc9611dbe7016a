import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { DescriptionList } from "@/components/ui/description-list";
import { Disclosure } from "@/components/ui/disclosure";
import { formatPeriod, formatRange } from "@/lib/client/format-period";
import type { Agent, DatasetDocument } from "@/lib/model/dataset";
import { doiOf } from "@/lib/model/identities";
import { languageName } from "@/lib/model/languages";
import { describeBox, rectangleOf, viewAround } from "@/lib/model/map-view";
import { ExternalLink } from "./external-link";
import { OutlineMap } from "./outline-map";

/** Nothing that could add a header or a second recipient to the link. */
const PLAIN_ADDRESS = /^[\w.+'-]+@[\w.-]+$/;

export function Details({ dataset }: { dataset: DatasetDocument }): ReactNode {
  const { spatial, temporal, issued, modified, extras } = dataset;
  const items: [string, ReactNode][] = [
    ["Place", spatial?.place],
    ["Period", formatRange(temporal?.start, temporal?.end)],
    ["Publisher", dataset.publisher && <AgentLines agent={dataset.publisher} />],
    ["Creators", listOf(dataset.creators, (agent) => <AgentLines agent={agent} />)],
    ["Contact", listOf(dataset.contacts, (agent) => <AgentLines agent={agent} />)],
    ["Themes", dataset.themes.join(", ")],
    ["Issued", issued && formatPeriod(issued)],
    ["Modified", modified && formatPeriod(modified)],
    ["Updates", dataset.updateFrequency],
    ["Version", dataset.version],
    ["Languages", dataset.languages.map(languageName).join(", ")],
    ["Rights", dataset.rights],
    ["Identifiers", listOf(dataset.identifiers, (identifier) => <Identifier identifier={identifier} />)],
    ["Website", dataset.landingPage && <ExternalLink href={dataset.landingPage} />],
  ];
  if (!spatial && !extras && !items.some(([, value]) => value)) return null;

  return (
    <Card title="Details">
      {spatial?.bbox && (
        <figure className="mb-4">
          <OutlineMap
            label="Map of the area covered"
            view={viewAround(spatial.bbox)}
            area={rectangleOf(spatial.bbox, viewAround(spatial.bbox))}
          />
          <figcaption className="text-muted mt-1.5 text-xs tabular-nums">
            {describeBox(spatial.bbox)}
          </figcaption>
        </figure>
      )}
      <DescriptionList items={items} />
      {extras && (
        <Disclosure summary="More fields from the source" className="mt-4">
          <DescriptionList items={Object.entries(extras)} />
        </Disclosure>
      )}
    </Card>
  );
}

function listOf<Item>(items: Item[], draw: (item: Item) => ReactNode): ReactNode {
  if (items.length === 0) return null;
  return (
    <ul className="space-y-1.5">
      {items.map((item, place) => (
        <li key={place}>{draw(item)}</li>
      ))}
    </ul>
  );
}

function AgentLines({ agent: { name, url, email, phone } }: { agent: Agent }): ReactNode {
  return (
    <>
      <ExternalLink href={url}>{name ?? url}</ExternalLink>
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

function Identifier({ identifier }: { identifier: string }): ReactNode {
  const doi = doiOf(identifier);
  const href = doi && `https://doi.org/${doi.replace(/[#?"<>]/g, encodeURIComponent)}`;
  return <ExternalLink href={href}>{doi ? `doi:${doi}` : identifier}</ExternalLink>;
}
