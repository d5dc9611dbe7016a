import { config } from "@/lib/config";
import { message } from "@/lib/messages/message";
import { isCleartext } from "@/lib/model/cleartext";
import { AppError } from "@/lib/model/errors";

/** Plain text only, so that nothing a source wrote can become markup. */
export interface Mail {
  to: string;
  subject: string;
  text: string;
}

export function canSendMail(): boolean {
  return config().HARVEST_SMTP_URL !== undefined;
}

export async function sendMail(mail: Mail): Promise<void> {
  const { HARVEST_SMTP_URL, HARVEST_MAIL_FROM: from } = config();
  if (!HARVEST_SMTP_URL) throw new AppError("unavailable", message("notifications.mail.noServer"));

  // Given a URL, Nodemailer reads its options from nowhere else.
  const url = new URL(HARVEST_SMTP_URL);
  const guardsLogin = Boolean(url.username || url.password) && isCleartext(url);
  if (guardsLogin) insistOnTls(url.searchParams);
  shortenTimeouts(url.searchParams);

  const { default: nodemailer } = await import("nodemailer");
  await nodemailer
    .createTransport(url.href)
    .sendMail({ ...mail, from, headers: { "Auto-Submitted": "auto-generated" } })
    .catch((error: Error & { code?: string }) => {
      if (!guardsLogin || error.code !== "ETLS") throw error;
      throw new AppError(
        "unavailable",
        message("notifications.mail.noTls", { host: url.host, cause: error.message }),
      );
    });
}

function insistOnTls(options: URLSearchParams): void {
  options.set("requireTLS", "true");
  // Each of these would override it.
  options.delete("ignoreTLS");
  options.delete("opportunisticTLS");
}

/** Nodemailer waits up to ten minutes by default. */
function shortenTimeouts(options: URLSearchParams): void {
  for (const name of ["connectionTimeout", "greetingTimeout", "socketTimeout"]) {
    if (!options.has(name)) options.set(name, "20000");
  }
}
