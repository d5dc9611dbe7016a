export const problems = {
  status: "The portal answered with status {status}.",
  unreachable: "The portal cannot be reached. Check your connection.",
  signOut: "Signing out did not work. Try again.",
  mismatch: "That email address and password do not match.",
  throttled: "Too many failed attempts. Wait a quarter of an hour, or reset your password.",
  disabled: "This account is disabled. Ask an administrator.",
  "no-email": "The identity provider did not share an email address, and this portal needs one.",
  unverified:
    "The identity provider has not verified your email address. Verify it there, or use your password.",
  "linked-elsewhere": "Your email address belongs to another account here. Ask an administrator.",
  provider: "Signing in through the identity provider did not work. Try again, or ask an administrator.",
  unknown: "Signing in did not work. Try again.",
} as const;
