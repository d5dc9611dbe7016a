export const api = {
  badToken: "That token is unknown or revoked, or its owner is disabled.",
  crossSiteWrite: "A page on another site cannot make changes with your session.",
  brokenEscape: "The address has a broken percent escape.",
  required: "This is required.",
  internal: "Something went wrong here; the portal's log has it under {reference}.",
  badInput: "The input is not valid.",
  checkField: "Check {field}: {problem}",
  wrongMethod: "This route takes {methods}.",
  noSuchRoute: "The API has no such route; /api/docs lists them.",
  body: {
    notJson: "The request's body is not valid JSON ({cause}).",
    notUtf8: "The request's body is not UTF-8 text.",
    tooLarge: "The request's body is larger than {limit}.",
    notObject: "The request's body must be a JSON object.",
    tooDeep: "The request's body is nested more than {most} levels deep.",
  },
} as const;
