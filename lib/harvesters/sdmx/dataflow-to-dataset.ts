import type { DatasetDraft } from "@/lib/model/dataset/dataset";
import { mainLanguage } from "@/lib/vocabulary/languages";
import type { Source } from "../harvester";
import { describeIn, mainText } from "../shared/localised";
import { monthOf } from "../shared/reporting-periods";
import { joinUrl } from "../shared/urls";
import {
  agencyOf,
  type Artefact,
  type Dataflow,
  field,
  keyOf,
  parts,
  reference,
  texts,
  versionOf,
} from "./dataflow";
import { baseOf } from "./list-dataflows";

export function dataflowToDataset(
  { artefact, api, themes, agencyName }: Dataflow,
  { url, options }: Source<{ language: string }>,
): DatasetDraft {
  const languages = [options.language];
  const annotations = parts(artefact, "Annotations/Annotation", "annotations").map((each) =>
    readAnnotation(each, languages),
  );
  const note = (type: string): string | undefined => annotations.find((each) => each.type === type)?.value;
  const documents = annotations.filter((each) => each.url);

  const title = texts(artefact, "Name");
  const described = describeIn(
    { title, description: texts(artefact, "Description"), keywords: new Map() },
    languages,
  );
  const key = [agencyOf(artefact), field(artefact, "id"), versionOf(artefact)].map((part) =>
    encodeURIComponent(part ?? ""),
  );
  const dataPath = api === "3.0" ? `data/dataflow/${key.join("/")}` : `data/${key.join(",")}`;
  const doi = /10\.\d{4,}\/[^\s"<]+/.exec(note("DISSEMINATION_DOI_XML") ?? "")?.[0];

  // The annotation types are Eurostat's and .Stat's; the standard defines none.
  return {
    themes,
    title: described.title ?? field(artefact, "id"),
    description: described.description,
    translations: title.size > 1 ? described.translations : undefined,
    publisher: { name: agencyName ?? note("SOURCE_INSTITUTIONS") ?? agencyOf(artefact) },
    issued: note("CREATED"),
    modified: note("UPDATE_DATA") ?? note("UPDATE_STRUCTURE") ?? note("LAST_UPDATE"),
    version: versionOf(artefact),
    languages: [mainLanguage(title, languages), ...title.keys()],
    temporal: {
      start: monthOf(note("OBS_PERIOD_OVERALL_OLDEST"), "first"),
      end: monthOf(note("OBS_PERIOD_OVERALL_LATEST"), "last"),
    },
    identifiers: [`urn:sdmx:org.sdmx.infomodel.datastructure.Dataflow=${keyOf(artefact)}`, doi],
    landingPage: doi ? `https://doi.org/${doi}` : documents[0]?.url,
    distributions: [
      // A service, not a download: one dataflow can hold gigabytes.
      {
        title: "Observations",
        accessUrl: joinUrl(baseOf(url), dataPath),
        format: "SDMX",
        service: { title: "SDMX REST API", endpointUrl: baseOf(url) },
      },
      ...documents.map((each) => ({ title: each.value, accessUrl: each.url })),
    ],
    extras: {
      dataStructure: reference(artefact, "Structure") ?? reference(artefact, "dataStructureRef"),
      observations: note("OBS_COUNT"),
      nonProduction: note("NonProductionDataflow"),
    },
  };
}

function readAnnotation(
  annotation: Artefact,
  languages: string[],
): { type?: string; value?: string; url?: string } {
  const read = (name: string): string | undefined =>
    field(annotation, `Annotation${name}`) ?? field(annotation, name.toLowerCase());
  const text =
    mainText(texts(annotation, "AnnotationText"), languages) ??
    mainText(texts(annotation, "Text"), languages);
  const type = read("Type");
  // .Stat writes a related file as "label|url|icon".
  const [label, link] = type === "EXT_RESOURCE" ? (text?.split("|") ?? []) : [];
  return { type, value: label ?? read("Title") ?? text, url: link ?? read("URL") };
}
