export const notifications = {
  preferences: "Your choice of notifications",
  mail: {
    subject: "[{site}] {title}",
    noServer: "The setting HARVEST_SMTP_URL is not set.",
    noTls: "{host} did not start TLS, so the login was not sent ({cause}).",
    text: "{body}\n\n{url}\n\nChoose which messages you get: {preferencesUrl}\n",
  },
  webhook: {
    refused: "{host} answered with status {status}.",
    redirected: "{host} redirected the call; register the address that it redirects to.",
    events: "Events",
    subject: "The webhook to {origin}",
    needsHttps: "An address that holds a login or key must start with https://.",
    tooMany: "A site can have at most {most} webhooks.",
    notFound: "That webhook does not exist.",
  },
  test: {
    title: "Test message",
    body: "An administrator asked for this test. Delivery works.",
    noServer: "No mail server is set; see HARVEST_SMTP_URL.",
    failed: "The test was not delivered: {cause}",
  },
  digest: {
    title: "{total, plural, one {# dataset waits} other {# datasets wait}} for approval",
    repository: "{name}: {datasets, number}",
    others: "Other repositories with waiting datasets: {count}",
    lines: "{first}\n{second}",
  },
  inbox: {
    subject: "Your list of notifications",
    newOne: "A new one has come",
  },
  audit: {
    webhookAdded: "Added a webhook to {origin}",
    webhookRemoved: "Removed the webhook to {origin}",
  },
} as const;
