export const shell = {
  skipToContent: "Skip to content",
  theme: "Theme",
  footer: {
    apiDocs: "API documentation",
    dcatUs: "data.json",
    dcatAp: "DCAT-AP",
  },
  themes: {
    system: "System theme",
    light: "Light theme",
    dark: "Dark theme",
  },
  error: {
    textWithReference:
      "The fault is the portal’s. If it lasts, give an administrator the reference {digest}.",
    text: "The fault is the portal’s.",
    title: "This page could not be shown",
  },
  notFound: {
    title: "Page not found",
    text: "Nothing is at this address, or it is not yours to see.",
  },
} as const;
