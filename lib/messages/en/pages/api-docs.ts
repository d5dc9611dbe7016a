export const apiDocs = {
  requiredType: "{type}, required",
  parameters: "Parameters",
  body: "Body",
  reply: "Reply {status}",
  noContent: "no content",
  title: "API",
  description: "Everything that the portal's pages do, a script can do too.",
  openApi: "OpenAPI 3.1",
  sections: "Sections",
  conventions: "Conventions",
  signingIn: "Signing in",
  signingInText:
    "Create a token on your account page and send it as “Authorization: Bearer TOKEN”. Public routes need none.",
  lists: "Lists",
  listsText: "They are '{items, total}'. Page through them with limit and offset.",
  errors: "Errors",
  errorsText:
    "They are application/problem+json: detail is a sentence, code a stable word, and errors names the fields at fault.",
  limits: "Limits",
  limitsText: "A JSON body may hold {megabytes, number} MB, nested {depth, number} levels deep.",
} as const;
