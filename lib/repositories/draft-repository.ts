import { chooseOrganisation, existingOrganisation } from "@/lib/accounts/choose-organisation";
import { message, verbatim } from "@/lib/messages/message";
import { OrganisationName } from "@/lib/model/account/account";
import { type Actor, authoriseSomewhere } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import { invalidField } from "@/lib/model/errors";
import type { CandidateView } from "@/lib/model/repository/discovery";
import type { NewRepository, RepositorySettings } from "@/lib/model/repository/repository";
import { cleanText, truncate } from "@/lib/model/text/clean-text";
import { checkOptions, checkScope } from "./check-options";
import { detectProtocol } from "./detection/detect-protocol";
import { readAddress } from "./read-address";
import { sealCredentials } from "./stored-credentials";
import { changedSettings, checkMayChange, DEFAULT_SETTINGS, withChanges } from "./stored-settings";

/** Files and the command line give the organisation by name, which wins over an id. */
export type Registration = NewRepository & { organisation?: string };

/** An organisation that an administrator names is created, if need be, only together with its repository. */
type Owner = { id: string } | { name: string };

/** A registration that has been checked and completed, and only needs storing. */
export interface RepositoryDraft {
  settings: RepositorySettings;
  owner: Owner;
  credentials: string | null;
}

type Endpoint = Pick<CandidateView, "url" | "protocol" | "options" | "title">;

/** Contacts the source only when no protocol is given. */
export async function draftRepository(actor: Actor, input: Registration): Promise<RepositoryDraft> {
  authoriseSomewhere(actor, "repository.edit");
  const address = readAddress(input.url);
  const endpoint: Endpoint = input.protocol
    ? { url: address.url, protocol: input.protocol, options: {} }
    : await detectEndpoint(actor, input);

  const { url, protocol } = endpoint;
  const name = truncate(cleanText(endpoint.title)?.replace(/\s+/g, " ") ?? new URL(url).host, 200);
  const base = { ...DEFAULT_SETTINGS, name, url, protocol };
  const options = await checkOptions(protocol, { ...endpoint.options, ...input.options });
  await checkScope({ protocol, url, options });
  const settings = withChanges(base, { ...input, url, protocol, options });
  checkMayChange(actor, changedSettings(base, settings));

  const secrets = { saved: null, given: input.credentials, lifted: address.credentials };
  return {
    settings,
    owner: await chooseOwner(actor, input),
    // Detection can end at another host, for which the secrets were not meant.
    credentials: new URL(url).origin === new URL(address.url).origin ? sealCredentials(secrets) : null,
  };
}

async function chooseOwner(actor: Actor, { organisation, organisationId }: Registration): Promise<Owner> {
  if (!organisation) return { id: await chooseOrganisation(actor, "repository.edit", organisationId) };
  if (!can(actor, "people.manage"))
    return { id: await existingOrganisation(actor, "repository.edit", organisation) };

  const { data, error } = OrganisationName.safeParse({ name: organisation });
  if (data) return data;
  throw invalidField(
    "organisation",
    message("repositories.badOrganisation", { problem: error.issues[0]?.message ?? "" }),
  );
}

async function detectEndpoint(actor: Actor, { url, credentials }: NewRepository): Promise<Endpoint> {
  const { candidates, problem } = await detectProtocol(actor, { url, credentials: [credentials].flat()[0] });
  if (candidates[0]) return candidates[0];
  throw invalidField("url", problem ? verbatim(problem) : message("repositories.detection.noProtocol"));
}
