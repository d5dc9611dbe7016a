import { allHarvesters } from "@/lib/harvesters/registry";
import { AppError } from "@/lib/model/errors";
import { Frequency, FREQUENCY_LABELS } from "@/lib/model/frequency";
import { NewRepository, ReviewPolicy } from "@/lib/model/repository";
import { type ListRow, squeeze } from "./read-list";

type Choice = [value: string, ...spellings: string[]];

/** Takes a value as the API spells it or as the form shows it, in any case. */
function choose(what: string, typed: string | undefined, choices: Choice[]): string | undefined {
  if (typed === undefined) return undefined;
  const found = choices.find((spellings) =>
    spellings.some((spelling) => squeeze(spelling) === squeeze(typed)),
  );
  if (found) return found[0];
  const offer = choices.map(([value]) => value).join(", ");
  throw new AppError("invalid", `"${typed.slice(0, 60)}" is not a ${what}. Choose one of ${offer}.`);
}

function readOptions(text: string | undefined): unknown {
  try {
    return text && JSON.parse(text);
  } catch {
    throw new AppError("invalid", "The options are not valid JSON.");
  }
}

export async function rowToRegistration({ cells, problem }: ListRow): Promise<NewRepository> {
  if (problem) throw new AppError("invalid", problem);
  const protocols = (await allHarvesters()).map(({ info }): Choice => [info.id, info.title]);

  const parsed = NewRepository.safeParse({
    url: cells.url ?? "",
    name: cells.name?.replace(/\s+/g, " "),
    protocol: choose("protocol", cells.protocol, protocols),
    frequency: choose(
      "frequency",
      cells.frequency,
      Frequency.options.map((value) => [value, FREQUENCY_LABELS[value]]),
    ),
    review: choose(
      "review policy",
      cells.review,
      ReviewPolicy.options.map((value) => [value]),
    ),
    options: readOptions(cells.options),
  });
  if (parsed.success) return parsed.data;
  throw new AppError(
    "invalid",
    parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join(" "),
  );
}
