import type { OAuthConfig, TokenEndpointHandler } from "next-auth/providers/oauth";
import { custom } from "openid-client";
import { z } from "zod";
import type { Claims } from "@/lib/accounts/sign-in/provider-sign-in";
import { config } from "@/lib/config";

const TokenHeader = z.object({ alg: z.string().refine((alg) => alg !== "none") });
const Offered = z.array(z.string()).catch([]);

export function identityProviders(): OAuthConfig<Claims>[] {
  const { HARVEST_OIDC_ISSUER: issuer, ...settings } = config();
  if (!issuer) return [];
  return [
    {
      id: "oidc",
      name: settings.HARVEST_OIDC_NAME,
      type: "oauth",
      wellKnown: `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`,
      clientId: settings.HARVEST_OIDC_CLIENT_ID,
      clientSecret: settings.HARVEST_OIDC_CLIENT_SECRET,
      authorization: { params: { scope: "openid email profile" } },
      checks: ["pkce", "state", "nonce"],
      idToken: true,
      httpOptions: { timeout: 10_000 },
      token: { request: redeemCode },
      userinfo: {
        // The standard lets a provider leave the address out of the ID token and give it only when asked.
        async request({ client, tokens }) {
          const tokenSet = tokens as Exclude<Parameters<typeof client.userinfo>[0], string>;
          const claims = tokenSet.claims();
          if (claims.email || !client.issuer.metadata.userinfo_endpoint) return claims;
          return { ...(await client.userinfo(tokenSet)), iss: claims.iss };
        },
      },
      profile: ({ sub }) => ({ id: sub }),
    },
  ];
}

/**
 * A client accepts one algorithm, and a provider that offers several says which only in the token. So the
 * token is checked, in full, by a client for its algorithm, if the provider's own document offers that one.
 */
const redeemCode: NonNullable<TokenEndpointHandler["request"]> = async ({
  client,
  provider,
  params,
  checks,
}) => {
  const { callbackUrl } = provider;
  if (!params.code || params.state !== checks.state)
    return { tokens: await client.callback(callbackUrl, params, checks) };

  const granted = await client.grant({
    grant_type: "authorization_code",
    code: params.code,
    redirect_uri: callbackUrl,
    code_verifier: checks.code_verifier,
  });
  const [header = ""] = granted.id_token?.split(".") ?? [];
  const { alg } = TokenHeader.parse(JSON.parse(Buffer.from(header, "base64url").toString()));
  const isOffered = Offered.parse(client.issuer.metadata.id_token_signing_alg_values_supported).includes(alg);

  const verifier = new client.issuer.Client({
    ...client.metadata,
    ...(isOffered && { id_token_signed_response_alg: alg }),
  });
  verifier[custom.clock_tolerance] = 10;
  verifier.grant = async () => granted;
  return { tokens: await verifier.callback(callbackUrl, params, checks) };
};
