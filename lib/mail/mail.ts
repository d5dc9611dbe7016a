import { config } from "@/lib/config";
import { decodeComponent } from "@/lib/http/url-secrets";
import { message } from "@/lib/messages/message";
import { isCleartext } from "@/lib/model/cleartext";
import { AppError } from "@/lib/model/errors";

/** Plain text only, so that nothing a source wrote can become markup. */
export interface Mail {
  to: string;
  subject: string;
  text: string;
}

/** Nodemailer waits up to ten minutes by default. */
const TIMEOUTS = { connectionTimeout: 20_000, greetingTimeout: 20_000, socketTimeout: 20_000 };
/** Either of the last two would override the first. */
const INSIST_ON_TLS = { requireTLS: true, ignoreTLS: false, opportunisticTLS: false };

export function canSendMail(): boolean {
  return config().HARVEST_SMTP_URL !== undefined;
}

export async function sendMail(mail: Mail): Promise<void> {
  const { HARVEST_SMTP_URL, HARVEST_MAIL_FROM: from } = config();
  if (!HARVEST_SMTP_URL) throw new AppError("unavailable", message("notifications.mail.noServer"));

  const url = new URL(HARVEST_SMTP_URL);
  const [user, pass] = [decodeComponent(url.username), decodeComponent(url.password)];
  const guardsLogin = Boolean(user || pass) && isCleartext(url);
  // Nodemailer's reading of a login trips over a colon in the name and a percent sign in the password.
  url.username = url.password = "";

  const { default: nodemailer } = await import("nodemailer");
  const { default: shared } = await import("nodemailer/lib/shared/index.js");
  await nodemailer
    .createTransport({
      ...TIMEOUTS,
      ...shared.parseConnectionUrl(url.href),
      ...(guardsLogin && INSIST_ON_TLS),
      auth: user || pass ? { user, pass } : undefined,
    })
    .sendMail({ ...mail, from, headers: { "Auto-Submitted": "auto-generated" } })
    .catch((error: Error & { code?: string }) => {
      if (!guardsLogin || error.code !== "ETLS") throw error;
      throw new AppError(
        "unavailable",
        message("notifications.mail.noTls", { host: url.host, cause: error.message }),
      );
    });
}
