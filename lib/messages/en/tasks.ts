export const tasks = {
  diskFull: "The portal's disk is full. What was stored before that is intact.",
  jobAbandoned: "The worker stopped {times, number} times at the same point of this job. {cause}",
  tableAbandoned: "The worker stopped {times, number} times while on this file.",
  lastError: "The last error was: {error}",
  outOfMemory: "It may have run out of memory.",
  mailAbandoned: "Gave up on a mail message to {to} after {tries, number} tries: {error}",
  deliveryAbandoned: "Gave up on a {channel} message after {tries, number} tries: {error}",
} as const;
