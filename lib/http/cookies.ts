import type { CookieJar } from "tough-cookie";

// What browsers keep for one site. Past it, a source could make every request as large as it likes.
const MAX_COOKIES = 180;
const MAX_COOKIE_LENGTH = 4096;

/** The cookies of one client, which lasts for one run. Some catalogs answer only within a session. */
export class Cookies {
  #jar: CookieJar | undefined;
  readonly #names = new Set<string>();

  headerFor(url: URL): string | undefined {
    return this.#jar?.getCookieStringSync(url.href) || undefined;
  }

  async keep(url: URL, lines: string[]): Promise<void> {
    // Most sources set none, and the library comes with the whole list of public suffixes.
    const library = await import("tough-cookie");
    this.#jar ??= new library.CookieJar(undefined, { looseMode: true });
    for (const line of lines) {
      const cookie = line.length <= MAX_COOKIE_LENGTH && library.Cookie.parse(line, { loose: true });
      if (!cookie) continue;
      const name = [cookie.domain ?? url.hostname, cookie.path, cookie.key].join(" ");
      if (this.#names.size === MAX_COOKIES && !this.#names.has(name)) continue;
      if (this.#jar.setCookieSync(cookie, url.href, { ignoreError: true })) this.#names.add(name);
    }
  }
}
