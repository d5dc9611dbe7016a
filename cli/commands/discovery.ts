import type { Command } from "commander";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { plural } from "@/lib/model/job/count-words";
import type { CandidateView, Preview, PreviewInput } from "@/lib/model/repository/discovery";
import { truncate } from "@/lib/model/text/clean-text";
import { type OutputOptions, subcommand } from "../command";
import { describeFault } from "../job-report";
import { printList, tell, writeLine } from "../output";
import { parseProtocolOptions } from "./repository-settings";

interface PreviewOptions extends OutputOptions {
  protocol?: string;
  options?: PreviewInput["options"];
}

export function addDiscoveryCommands(program: Command): void {
  subcommand(program, "protocols", "list the protocols that can be harvested").action(listProtocols);
  subcommand(program, "detect <url>", "find the protocol and endpoint behind a URL").action(detect);
  subcommand(program, "preview <url>", "show a source's first datasets without saving anything")
    .option("--protocol <protocol>", "detected when left out")
    .option("--options <json>", "the protocol's options", parseProtocolOptions)
    .action(preview);
}

async function listProtocols(options: OutputOptions): Promise<void> {
  const { listProtocols } = await import("@/lib/harvest/discovery/list-protocols");
  await printList(options, (await listProtocols(COMMAND_LINE)).items, {
    Protocol: ({ id }) => id,
    Title: ({ title }) => title,
    Options: ({ options }) =>
      Object.keys(options.properties ?? {})
        .join(", ")
        .replace(/(.{30,}?,) /g, "$1\n"),
  });
}

async function detect(url: string, options: OutputOptions): Promise<void> {
  const candidates = await findCandidates(url);
  await printList(options, candidates, {
    Protocol: ({ protocol }) => protocol,
    Endpoint: ({ url }) => url,
    Title: ({ title }) => title,
    Options: ({ options }) => (Object.keys(options).length > 0 ? JSON.stringify(options) : ""),
  });
  if (options.json) return;
  for (const { protocol, note } of candidates) if (note) tell(`${protocol}: ${note}`);
}

async function findCandidates(url: string): Promise<[CandidateView, ...CandidateView[]]> {
  const { detectProtocol } = await import("@/lib/repositories/detection/detect-protocol");
  const {
    candidates: [best, ...others],
    problem = "",
  } = await detectProtocol(COMMAND_LINE, { url });
  if (!best) throw new Error(problem);
  return [best, ...others];
}

async function preview(url: string, { protocol, options = {}, json }: PreviewOptions): Promise<void> {
  const { previewSource } = await import("@/lib/harvest/discovery/preview-source");
  const source = protocol ? { url, protocol, options } : await detectedSource(url, options);
  const result = await previewSource(COMMAND_LINE, source);

  if (json) await writeLine(JSON.stringify(result));
  else await printPreview(result);
  if (result.problem) throw new Error(result.problem.message);
}

async function detectedSource(url: string, options: PreviewInput["options"]): Promise<PreviewInput> {
  const { readAddress } = await import("@/lib/repositories/read-address");
  const [best] = await findCandidates(url);
  tell(`Found ${best.protocolTitle} at ${best.url}`);

  const pasted = readAddress(url);
  const credentials = new URL(best.url).origin === new URL(pasted.url).origin ? pasted.credentials : [];
  return { url: best.url, protocol: best.protocol, options: { ...best.options, ...options }, credentials };
}

async function printPreview({
  datasets,
  skipped,
  failed,
  warnings,
  read,
  total,
  problem,
}: Preview): Promise<void> {
  if (problem && read === 0) return;
  await printList({}, datasets, {
    Title: ({ document }) => truncate(document.title, 70),
    Modified: ({ document }) => document.modified?.slice(0, 10),
    Distributions: ({ document }) => document.distributions.length,
  });
  for (const { reason, count } of skipped) tell(`${count} skipped: ${reason}`);
  for (const line of failed.flatMap((fault) => describeFault(fault, "failed:"))) tell(line);
  for (const line of warnings.flatMap((fault) => describeFault(fault, "incomplete:"))) tell(line);
  tell(
    total === undefined
      ? `Read ${plural(read, "record")}; the source gives no total.`
      : `Read ${read} of ${plural(total, "record")}.`,
  );
}
