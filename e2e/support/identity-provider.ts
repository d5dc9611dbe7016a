import { generateKeyPairSync } from "node:crypto";
import Provider from "oidc-provider";
import { serve } from "../../test/support/serve";

export const CLIENT = { id: "portal", secret: "a secret shared with the portal" };

type People = Record<string, { email: string; email_verified: boolean; name?: string }>;

/** A real OpenID Connect provider on loopback. Its page has one field, "Account", which takes a key of `people`. */
export async function startIdentityProvider(portalUrl: string, people: People) {
  const server = await serve(async (url, response, request) => {
    if (!url.pathname.startsWith("/interaction/")) return void provider.callback()(request, response);

    const accountId = url.searchParams.get("account");
    if (!accountId) {
      response.setHeader("content-type", "text/html");
      return '<form><label>Account <input name="account"></label><button>Continue</button></form>';
    }
    const grant = new provider.Grant({ accountId, clientId: CLIENT.id });
    grant.addOIDCScope("openid email profile");
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });

  const provider: Provider = new Provider(server.url, {
    clients: [
      {
        client_id: CLIENT.id,
        client_secret: CLIENT.secret,
        // The provider offers RS256 too, so only a token says which it has used.
        id_token_signed_response_alg: "ES256",
        redirect_uris: [`${portalUrl}/api/auth/callback/oidc`],
      },
    ],
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
    features: { devInteractions: { enabled: false } },
    jwks: {
      keys: [
        generateKeyPairSync("rsa", { modulusLength: 2048 }),
        generateKeyPairSync("ec", { namedCurve: "P-256" }),
      ].map(({ privateKey }) => privateKey.export({ format: "jwk" })),
    },
    cookies: { keys: ["a key for the provider's cookies"] },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    // The library's own error page loads a web font.
    renderError: (context, details) => void (context.body = JSON.stringify(details)),
  });
  return server;
}
