import { chmodSync, existsSync, readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { configure } from "@/lib/config";
import { sendMail } from "@/lib/mail/mail";
import { certificateAuthority, FOR_LOOPBACK } from "../support/certificates";
import { freePort, until } from "../support/cli";
import { workshop } from "./real-server";

const exim = workshop();
const issue = certificateAuthority();
const root = issue("Root");
const [submission, implicitTls] = [await freePort(), await freePort()];
const [USER, PASSWORD] = ["portal:1@example.org", "100% s#cret/?"];
const LOGIN = `${encodeURIComponent(USER)}:${encodeURIComponent(PASSWORD)}`;
const TRUSTED = `?tls.ca=${encodeURIComponent(root.cert)}`;

beforeAll(async () => {
  const { folder } = exim;
  const { key, cert } = issue("Mail", root, ...FOR_LOOPBACK);
  // It takes mail only after a login, offers that only over TLS, and delivers all of it to one file.
  exim.write({
    "key.pem": key + cert,
    "exim.conf": `primary_hostname = mail.test
keep_environment =
spool_directory = ${folder}/spool
log_file_path = ${folder}/%slog
pid_file_path = ${folder}/pid
local_interfaces = 127.0.0.1
daemon_smtp_ports = ${submission} : ${implicitTls}
tls_on_connect_ports = ${implicitTls}
tls_certificate = ${folder}/key.pem
auth_advertise_hosts = \${if def:tls_in_cipher {*}}
acl_smtp_rcpt = accept authenticated = *
begin routers
everything:
  driver = accept
  transport = inbox
begin transports
inbox:
  driver = appendfile
  file = ${folder}/inbox
  user = Debian-exim
begin authenticators
plain:
  driver = plaintext
  public_name = PLAIN
  server_prompts = :
  server_condition = \${if and {{eq{$auth2}{${USER}}}{eq{$auth3}{${PASSWORD}}}}}
`,
  });
  chmodSync(folder, 0o777);
  await exim.start("/usr/sbin/exim4", ["-C", `${folder}/exim.conf`, "-bdf", "-oY"], submission);
});

function send(url: string, subject: string) {
  configure({ HARVEST_SMTP_URL: url, HARVEST_MAIL_FROM: "Harvest Manager <portal@example.org>" });
  return sendMail({ to: "ana@example.org", subject, text: "Größe\n.\nafter a lone dot" });
}

async function delivered(subject: string): Promise<string> {
  const inbox = `${exim.folder}/inbox`;
  const find = () =>
    existsSync(inbox) &&
    readFileSync(inbox, "utf8")
      .split(/^From /m)
      .find((mail) => mail.includes(subject));
  await until("the mail is delivered", () => /lone dot/.test(find() || ""));
  return find() || "";
}

test.each([
  ["STARTTLS", `smtp://${LOGIN}@127.0.0.1:${submission}`],
  ["implicit TLS", `smtps://${LOGIN}@127.0.0.1:${implicitTls}`],
  ["a percent sign as it is typed", `smtp://${LOGIN.replace("%25", "%")}@127.0.0.1:${submission}`],
])("mail arrives with %s and a login", async (subject, url) => {
  await send(url + TRUSTED, subject);
  // The protocol's name says that the session was secured and authenticated (RFC 3848).
  expect(await delivered(subject)).toMatch(
    /with esmtpsa[^]*Auto-Submitted: auto-generated[^]*\n\.\nafter a lone dot/,
  );
});

test.each([
  ["a wrong password", `smtp://portal:wrong@127.0.0.1:${submission}${TRUSTED}`, /535/],
  ["no login", `smtp://127.0.0.1:${submission}${TRUSTED}`, /550/],
  ["a certificate that is not trusted", `smtp://${LOGIN}@127.0.0.1:${submission}`, /certificate/],
  ["the same on the TLS port", `smtps://${LOGIN}@127.0.0.1:${implicitTls}`, /certificate/],
])("%s is refused with its cause", async (subject, url, cause) => {
  await expect(send(url, subject)).rejects.toThrow(cause);
});
