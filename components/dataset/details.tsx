import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { DescriptionList } from "@/components/ui/description-list";
import { Disclosure } from "@/components/ui/disclosure";
import { useFormat } from "@/lib/client/format";
import type { Area, DatasetDocument } from "@/lib/model/dataset/dataset";
import { isHvdRegulation } from "@/lib/model/dataset/high-value";
import { doiOf } from "@/lib/model/dataset/identities";
import { rectangleOf, viewAround } from "@/lib/model/search/map-view";
import { findHvdCategory } from "@/lib/vocabulary/high-value";
import { languageName } from "@/lib/vocabulary/languages";
import { AgentLines } from "./agent-lines";
import { ExternalLink } from "./external-link";
import { NamedLink, ReferenceLink } from "./named-link";
import { OutlineMap } from "./outline-map";
import { listOf } from "./short-list";
import { ThesaurusTerms } from "./thesaurus-terms";

export function Details({ dataset }: { dataset: DatasetDocument }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const locale = useLocale();
  const { spatial, temporal, created, issued, modified, extras, concepts } = dataset;
  // Names alone are all in the place already.
  const areas = dataset.areas?.some(({ bbox, uri }) => bbox ?? uri) ? dataset.areas : undefined;
  const isPlaceInAreas =
    spatial?.place === [...new Set(areas?.flatMap(({ place }) => place ?? []))].join("; ");
  const items: [string, ReactNode][] = [
    [
      t("common.place"),
      !isPlaceInAreas && (spatial?.place ?? spatial?.uri) && (
        <AreaLines area={{ ...spatial, bbox: undefined }} />
      ),
    ],
    [
      isPlaceInAreas ? t("common.place") : t("terms.fields.areas"),
      listOf(areas, (area) => <AreaLines area={area} />),
    ],
    [
      t("common.period"),
      listOf(dataset.periods, ({ start, end }) => format.range(start, end)) ??
        format.range(temporal?.start, temporal?.end),
    ],
    [t("common.publisher"), dataset.publisher && <AgentLines agent={dataset.publisher} />],
    [t("terms.fields.creators"), listOf(dataset.creators, (agent) => <AgentLines agent={agent} />)],
    [t("terms.fields.contributors"), listOf(dataset.contributors, (agent) => <AgentLines agent={agent} />)],
    [t("common.contact"), listOf(dataset.contacts, (agent) => <AgentLines agent={agent} />)],
    [t("terms.fields.themes"), listOf(dataset.themes, (theme) => <NamedLink name={theme} />)],
    [t("terms.fields.groups"), listOf(dataset.groups, (group) => <ReferenceLink reference={group} />)],
    [
      t("terms.fields.hvdCategories"),
      listOf(dataset.hvdCategories, (uri) => (
        <NamedLink name={uri}>{findHvdCategory(uri)?.label ?? uri}</NamedLink>
      )),
    ],
    [
      t("terms.fields.legislation"),
      listOf(dataset.legislation, (uri) => (
        <NamedLink name={uri}>{isHvdRegulation(uri) ? t("record.highValueRegulation") : uri}</NamedLink>
      )),
    ],
    [t("terms.fields.created"), created && format.period(created)],
    [t("terms.fields.issued"), issued && format.period(issued)],
    [t("common.modified"), modified && format.period(modified)],
    [t("dataset.details.updates"), dataset.updateFrequency],
    [t("terms.fields.version"), dataset.version],
    [t("terms.fields.languages"), format.list(dataset.languages.map((code) => languageName(code, locale)))],
    [t("common.access"), dataset.accessRights && t(`terms.access.${dataset.accessRights}`)],
    [t("common.rights"), dataset.rights],
    [
      t("terms.fields.identifiers"),
      listOf(dataset.identifiers, (identifier) => <Identifier identifier={identifier} />),
    ],
    [t("common.website"), dataset.landingPage && <ExternalLink href={dataset.landingPage} />],
    // As links: a picture on the page would tell its host of every visitor.
    [
      t("terms.fields.thumbnails"),
      listOf(dataset.thumbnails, ({ url, title }) => (
        <ExternalLink href={url}>{title ?? t("record.picture")}</ExternalLink>
      )),
    ],
  ];
  if (!spatial && !extras && !concepts && !items.some(([, value]) => value)) return null;

  return (
    <Card title={t("common.details")}>
      {spatial?.bbox && (
        <figure className="mb-4">
          <OutlineMap
            label={t("dataset.details.map")}
            view={viewAround(spatial.bbox)}
            area={rectangleOf(spatial.bbox, viewAround(spatial.bbox))}
          />
          <figcaption className="text-muted mt-1.5 text-xs tabular-nums">
            {format.box(spatial.bbox)}
          </figcaption>
        </figure>
      )}
      <DescriptionList items={items} />
      {concepts && <ThesaurusTerms concepts={concepts} />}
      {extras && (
        <Disclosure summary={t("dataset.details.extras")} className="mt-4">
          <DescriptionList items={Object.entries(extras)} />
        </Disclosure>
      )}
    </Card>
  );
}

function Identifier({ identifier }: { identifier: string }): ReactNode {
  const doi = doiOf(identifier);
  const written = `doi:${doi}`;
  return doi ? <NamedLink name={identifier}>{written}</NamedLink> : identifier;
}

function AreaLines({ area: { place, uri, bbox } }: { area: Area }): ReactNode {
  const format = useFormat();
  return (
    <>
      <NamedLink name={uri}>{place ?? uri}</NamedLink>
      {bbox && <p className="text-muted tabular-nums">{format.box(bbox)}</p>}
    </>
  );
}
