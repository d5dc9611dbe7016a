import { chooseOrganisation } from "@/lib/accounts/choose-organisation";
import { detectProtocol } from "@/lib/harvest/discovery/detect-protocol";
import type { Actor } from "@/lib/model/actor";
import { cleanText, truncate } from "@/lib/model/clean-text";
import type { CandidateView } from "@/lib/model/discovery";
import { invalidField } from "@/lib/model/errors";
import type { NewRepository, RepositorySettings } from "@/lib/model/repository";
import { checkOptions } from "./check-options";
import { readAddress } from "./read-address";
import { sealCredentials } from "./stored-credentials";
import { changedSettings, checkMayChange, DEFAULT_SETTINGS, withChanges } from "./stored-settings";

/** A registration that has been checked and completed, and only needs storing. */
export interface RepositoryDraft {
  settings: RepositorySettings;
  organisationId: string;
  credentials: string | null;
}

type Endpoint = Pick<CandidateView, "url" | "protocol" | "options" | "title">;

/** Contacts the source only when no protocol is given. */
export async function draftRepository(actor: Actor, input: NewRepository): Promise<RepositoryDraft> {
  const address = readAddress(input.url);
  const endpoint: Endpoint = input.protocol
    ? { url: address.url, protocol: input.protocol, options: {} }
    : await detectEndpoint(actor, input);

  const { url, protocol } = endpoint;
  const name = truncate(cleanText(endpoint.title)?.replace(/\s+/g, " ") ?? new URL(url).host, 200);
  const base = { ...DEFAULT_SETTINGS, name, url, protocol };
  const options = await checkOptions(protocol, { ...endpoint.options, ...input.options });
  const settings = withChanges(base, { ...input, url, protocol, options });
  checkMayChange(actor, changedSettings(base, settings));

  const secrets = { saved: null, given: input.credentials, lifted: address.credentials };
  return {
    settings,
    organisationId: await chooseOrganisation(actor, input.organisationId),
    // Detection can end at another host, for which the secrets were not meant.
    credentials: new URL(url).origin === new URL(address.url).origin ? sealCredentials(secrets) : null,
  };
}

async function detectEndpoint(actor: Actor, { url, credentials }: NewRepository): Promise<Endpoint> {
  const { candidates, problem } = await detectProtocol(actor, { url, credentials: [credentials].flat()[0] });
  if (candidates[0]) return candidates[0];
  throw invalidField("url", problem ?? "No known protocol answers at that address.");
}
