import { createHmac } from "node:crypto";
import { createHttpClient } from "@/lib/http/client";
import { splitSecrets } from "@/lib/http/url-secrets";
import { message } from "@/lib/messages/message";
import { AppError, messageOf } from "@/lib/model/errors";
import { findWebhookTarget, requireSafeAddress } from "./webhooks";

/** Signed as the Standard Webhooks specification says. `messageId` is the same on every try. */
export async function callWebhook(webhookId: string, messageId: string, body: string): Promise<void> {
  const target = await findWebhookTarget(webhookId);
  requireSafeAddress(target.url);

  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(target.secret.replace(/^whsec_/, ""), "base64");
  const signature = createHmac("sha256", key).update(`${messageId}.${timestamp}.${body}`).digest("base64");
  const { url, credentials } = splitSecrets(target.url);
  const { origin, host, pathname } = new URL(url);
  const http = createHttpClient({
    retries: 0,
    timeoutMs: 10_000,
    signal: AbortSignal.timeout(30_000),
    authentication: { origin, credentials },
  });

  const reply = await http
    .post(url, body, {
      maxBytes: 2 ** 20,
      readErrors: () => true,
      headers: {
        "content-type": "application/json",
        "webhook-id": messageId,
        "webhook-timestamp": timestamp,
        "webhook-signature": `v1,${signature}`,
      },
    })
    .catch((error: unknown) => {
      // Chat services put the secret in the path, and this message is stored and logged.
      throw new Error(pathname === "/" ? messageOf(error) : messageOf(error).replaceAll(pathname, "/…"));
    });
  if (reply.status >= 300)
    throw new AppError(
      "unavailable",
      message("notifications.webhook.refused", { host, status: reply.status }),
    );
  // Most redirects turn a POST into a GET, whose success would hide that the message never arrived.
  const reached = new URL(reply.url);
  if (reached.origin !== origin || reached.pathname !== pathname) {
    throw new AppError("unavailable", message("notifications.webhook.redirected", { host }));
  }
}
