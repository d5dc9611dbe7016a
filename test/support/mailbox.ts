import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";

export interface ReceivedMail {
  to: string[];
  head: string;
  body: string;
}

/**
 * A real SMTP server on loopback that wants a password. Set `refusing` to make it answer 451.
 * If it offers TLS, its certificate is one that nobody trusts.
 */
export async function startMailbox({ offersTls = false } = {}) {
  const mailbox = {
    url: "",
    received: [] as ReceivedMail[],
    logins: [] as { encrypted: boolean }[],
    refusing: false,
    close: () => new Promise<void>((done) => server.close(done)),
  };
  const server = new SMTPServer({
    disabledCommands: offersTls ? [] : ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth({ username, password }, { secure }, done) {
      mailbox.logins.push({ encrypted: secure });
      return password === "p@ss" ? done(null, { user: username }) : done(new Error("Wrong password"));
    },
    async onData(stream, { envelope }, done) {
      const [, head = "", body = ""] = /^(.*?)\r\n\r\n(.*)$/s.exec(await text(stream)) ?? [];
      if (mailbox.refusing) return done(Object.assign(new Error("Try later"), { responseCode: 451 }));
      const to = envelope.rcptTo.map(({ address }) => address);
      mailbox.received.push({ to, head, body: head.includes("quoted-printable") ? unquote(body) : body });
      done();
    },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  mailbox.url = `smtp://portal:p%40ss@127.0.0.1:${(server.server.address() as AddressInfo).port}`;
  return mailbox;
}

function unquote(body: string) {
  return decodeURIComponent(body.replaceAll("=\r\n", "").replaceAll("%", "%25").replaceAll("=", "%"));
}
