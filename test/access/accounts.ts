import { randomUUID } from "node:crypto";
import { afterAll } from "vitest";
import { issueLink } from "@/lib/accounts/links";
import { findOrCreateOrganisation } from "@/lib/accounts/organisations";
import { createToken } from "@/lib/accounts/tokens";
import { readUser } from "@/lib/accounts/users";
import { db } from "@/lib/db";
import { verbatim } from "@/lib/messages/message";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { notify } from "@/lib/notifications/notify";
import { addWebhook } from "@/lib/notifications/webhooks";
import { saveLogo } from "@/lib/site/logo";
import { createCaller } from "../support/api";
import { serve } from "../support/serve";
import {
  type AccessTable,
  adminOnly,
  anyPublisher,
  type Attempt,
  everyone,
  ownerOnly,
  type World,
} from "./table";

const LOGO = '<svg xmlns="http://www.w3.org/2000/svg"/>';
const password = "a long test password";

const receiver = await serve(() => "Thanks");
afterAll(() => receiver.close());

const sending = (body: unknown) => (): Attempt => ({ body });
const someUser = async () => ({ params: { id: (await createCaller("publisher")).id } });
const someOrganisation = async () => ({ params: { id: (await findOrCreateOrganisation(randomUUID())).id } });
const ownersToken = async ({ owner }: World) => ({
  params: { id: (await createToken(owner.actor, { userId: owner.id, name: "Mine" })).id },
});
const someWebhook = async () => ({
  params: { id: (await addWebhook(COMMAND_LINE, { url: receiver.url, kinds: ["digest"] })).id },
});
const tokenOf = ({ url }: { url: string }) => new URL(url).searchParams.get("token");

export default {
  "GET /account": { expect: anyPublisher(), prepare: ({ owner }) => ({ secret: owner.email }) },
  "PATCH /account": { expect: anyPublisher(), prepare: sending({ name: "Someone" }) },
  // These callers have no password, so the check of the current one stops them all.
  "PUT /account/password": {
    expect: anyPublisher(400),
    prepare: sending({ currentPassword: "guess", password }),
  },
  "GET /tokens": {
    expect: anyPublisher(),
    prepare: async ({ owner }) => ({
      secret: (await createToken(owner.actor, { userId: owner.id, name: "Mine" })).id,
    }),
  },
  "POST /tokens": { expect: anyPublisher(201), prepare: sending({ name: "Script" }) },
  "GET /tokens/{id}": { expect: ownerOnly(), prepare: ownersToken },
  "DELETE /tokens/{id}": { expect: ownerOnly(204), prepare: ownersToken },
  // Even a real link is dead, now that there is an administrator.
  "POST /setup": {
    expect: everyone(410),
    prepare: async () => ({
      body: { token: tokenOf(await issueLink(db, "setup")), email: "late@example.org", password },
    }),
  },
  "POST /password/forgotten": {
    expect: everyone(409),
    prepare: ({ owner }) => ({ body: { email: owner.email } }),
  },
  "POST /password/choose": { expect: everyone(410), prepare: sending({ token: "guess", password }) },

  "GET /users": { expect: adminOnly() },
  "POST /users": {
    expect: adminOnly(201),
    prepare: sending({ email: "invited@example.org", role: "admin" }),
  },
  "GET /users/{id}": { expect: adminOnly(), prepare: someUser },
  "PATCH /users/{id}": {
    expect: adminOnly(),
    prepare: async () => ({ ...(await someUser()), body: { role: "admin" } }),
  },
  "DELETE /users/{id}": { expect: adminOnly(204), prepare: someUser },
  "POST /users/{id}/reset": { expect: adminOnly(), prepare: someUser },
  "GET /users/{id}/tokens": { expect: adminOnly(), prepare: someUser },

  "GET /organisations": {
    expect: anyPublisher(),
    prepare: async ({ owner }) => ({ secret: (await readUser(owner.id)).organisations[0]!.name }),
  },
  "POST /organisations": { expect: adminOnly(201), prepare: sending({ name: "Water Board" }) },
  "GET /organisations/{id}": {
    expect: ownerOnly(),
    prepare: ({ owner }) => ({ params: { id: owner.organisationId } }),
  },
  "PATCH /organisations/{id}": {
    expect: adminOnly(),
    prepare: async () => ({ ...(await someOrganisation()), body: { name: "Renamed" } }),
  },
  "DELETE /organisations/{id}": { expect: adminOnly(204), prepare: someOrganisation },

  "GET /notifications": {
    expect: anyPublisher(),
    async prepare({ owner: { organisationId } }) {
      const title = randomUUID();
      await notify(db, {
        kind: "job-failed",
        organisationId,
        title: verbatim(title),
        body: verbatim(""),
        link: "/",
      });
      return { secret: title };
    },
  },
  "POST /notifications/read": { expect: anyPublisher(204) },
  "GET /notifications/preferences": { expect: anyPublisher() },
  "PATCH /notifications/preferences": { expect: anyPublisher(), prepare: sending({ preferences: {} }) },
  "GET /webhooks": { expect: adminOnly() },
  "POST /webhooks": { expect: adminOnly(201), prepare: sending({ url: receiver.url, kinds: ["digest"] }) },
  "GET /webhooks/{id}": { expect: adminOnly(), prepare: someWebhook },
  "DELETE /webhooks/{id}": { expect: adminOnly(204), prepare: someWebhook },
  "POST /webhooks/{id}/test": { expect: adminOnly(204), prepare: someWebhook },
  "POST /mail/test": { expect: adminOnly(409) },
  "GET /deliveries": { expect: adminOnly() },

  "GET /site/settings": { expect: adminOnly() },
  "PATCH /site/settings": { expect: adminOnly(), prepare: sending({ name: "Open Data" }) },
  "GET /site/logo": {
    expect: everyone(),
    prepare: () => saveLogo(COMMAND_LINE, Buffer.from(LOGO)).then(() => ({})),
  },
  "PUT /site/logo": { expect: adminOnly(), prepare: sending(LOGO) },
  "DELETE /site/logo": { expect: adminOnly() },
  "GET /audit": { expect: adminOnly() },
  "GET /openapi.json": { expect: everyone() },
} satisfies AccessTable;
