import { allHarvesters } from "@/lib/harvesters/registry";
import { message, verbatim } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { AppError } from "@/lib/model/errors";
import { Frequency } from "@/lib/model/repository/frequency";
import { NewRepository, ReviewPolicy } from "@/lib/model/repository/repository";
import { squeeze } from "@/lib/model/text/squeeze";
import type { ListRow } from "./read-list";

type Choice = [value: string, ...spellings: string[]];

/** What else people call a protocol or a frequency. */
const ALSO_CALLED: Record<string, string[]> = {
  dcat: ["DCAT RDF", "DCAT JSON", "RDF", "Project Open Data"],
  csw: ["OGC CSW"],
  "oai-pmh": ["OAI"],
  ows: ["WMS", "WFS", "WCS", "WMTS"],
  sensorthings: ["SensorThings API"],
  hourly: ["Every hour"],
  daily: ["Every day", "Nightly"],
  weekly: ["Every week", "Once a week"],
  "twice-monthly": ["Twice a month"],
  monthly: ["Every month", "Once a month"],
  once: ["Manual", "Manually"],
};

/** Takes a value as the API spells it or as the form shows it, in any case. */
function choose(
  column: "protocol" | "frequency" | "review",
  typed: string | undefined,
  choices: Choice[],
): string | undefined {
  if (typed === undefined) return undefined;
  const found = choices.find((spellings) =>
    [...spellings, ...(ALSO_CALLED[spellings[0]] ?? [])].some(
      (spelling) => squeeze(spelling) === squeeze(typed),
    ),
  );
  if (found) return found[0];
  const offer = choices.map(([value]) => value);
  throw new AppError(
    "invalid",
    message("repositories.list.unknownChoice", { typed: typed.slice(0, 60), column, offer }),
  );
}

function readOptions(text: string | undefined): unknown {
  try {
    return text && JSON.parse(text);
  } catch {
    throw new AppError("invalid", message("repositories.options.notJson"));
  }
}

export async function rowToRegistration({ cells, problem }: ListRow): Promise<NewRepository> {
  if (problem) throw new AppError("invalid", problem);
  const protocols = (await allHarvesters()).map(({ info }): Choice => [
    info.id,
    info.title,
    ...(info.knownAs ?? []),
  ]);

  const parsed = NewRepository.safeParse({
    url: cells.url ?? "",
    name: cells.name?.replace(/\s+/g, " "),
    protocol: choose("protocol", cells.protocol, protocols),
    frequency: choose(
      "frequency",
      cells.frequency,
      Frequency.options.map((value) => [value, say(message(`labels.frequencies.${value}`))]),
    ),
    review: choose(
      "review",
      cells.review,
      ReviewPolicy.options.map((value) => [value]),
    ),
    options: readOptions(cells.options),
  });
  if (parsed.success) return parsed.data;
  throw new AppError(
    "invalid",
    verbatim(parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join(" ")),
  );
}
