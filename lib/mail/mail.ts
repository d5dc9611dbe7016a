import { config } from "@/lib/config";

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
  const { HARVEST_SMTP_URL: url, HARVEST_MAIL_FROM: from } = config();
  if (!url) throw new Error("The setting HARVEST_SMTP_URL is not set.");

  const { default: nodemailer } = await import("nodemailer");
  const transport = nodemailer.createTransport(withTimeouts(url));
  await transport.sendMail({ ...mail, from, headers: { "Auto-Submitted": "auto-generated" } });
}

/** Nodemailer waits up to ten minutes by default, and given a URL it reads options from nowhere else. */
function withTimeouts(address: string): string {
  const url = new URL(address);
  for (const option of ["connectionTimeout", "greetingTimeout", "socketTimeout"]) {
    if (!url.searchParams.has(option)) url.searchParams.set(option, "20000");
  }
  return url.href;
}
