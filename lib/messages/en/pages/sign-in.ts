export const signIn = {
  description: "For publishers and administrators. The catalog is open to everyone.",
  noAdministrator: "This portal has no administrator yet",
  openSetupLink: "Open the set-up link that the server printed when it started.",
  or: "or",
  forgotLink: "Forgot your password?",
  createAdministrator: "Create administrator",
  saveAndSignIn: "Save and sign in",
  continueWith: "Continue with {provider}",
  forgot: {
    title: "Reset your password",
    noMail: "This portal sends no mail. Ask an administrator for a reset link.",
    byCommand: "Whoever runs the server can also make one with <code>harvest-manager user reset</code>.",
    back: "Back to sign-in",
    sentTitle: "Check your mail",
    sentText: "If {email} has a password here, a link is on its way. It works for an hour.",
    submit: "Send me a link",
  },
  noAccess: {
    title: "No access",
    waitingTitle: "Your account is waiting for a role",
    adminsOnlyTitle: "That page is for administrators",
    signedInAs: "You are signed in as {name}.",
    waitingText:
      "The administrators have been told. Once one of them gives you a role, it applies straight away.",
    adminsOnlyText:
      "As a publisher you manage your organisations' repositories. Ask an administrator if you need more access.",
    goToRepositories: "Go to your repositories",
  },
  password: {
    title: "Choose a password",
    askForLink: "If you still need one, ask an administrator for a new link.",
    welcome: "Welcome",
    resetHeading: "Choose a new password",
    invitationText: "Choose a password to finish your account.",
    resetText: "This signs you out everywhere else.",
    hint: "At least {length, number} characters. A few unrelated words work well.",
    show: "Show what I type",
  },
  setup: {
    title: "Set up",
    newLinkAtStart: "Until the portal has an administrator, it prints a new link each time it starts.",
    heading: "Create the first administrator",
    description: "You can invite everyone else afterwards.",
  },
  deadLink: {
    title: "This link no longer works",
    description: "It has expired or has already been used.",
    goToSignIn: "Go to sign-in",
  },
  tokens: {
    dates: "Created <created></created>, {isUsed, select, true {last used <used></used>} other {never used}}",
    revoke: "Revoke my API tokens",
    revokeHint:
      "Whoever knew your old password could have made one. Scripts that use them will need new ones.",
  },
} as const;
