export const settings = {
  invalid: "The setting {name} {problem}.",
  needs: "The setting {name} needs {needed} to be set too.",
  cleartextIssuer:
    "The setting HARVEST_OIDC_ISSUER must start with https://, or the client secret and people's sign-ins would travel unencrypted.",
  publicUrlHasPath: "The setting HARVEST_PUBLIC_URL must be a host with no path after it.",
} as const;
