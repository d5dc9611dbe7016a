import { config } from "@/lib/config";

/** Set by proxy.ts, since a server component cannot otherwise learn which address was asked for. */
export const PAGE_PATH_HEADER = "x-page-path";

export function isHttps(): boolean {
  return config().HARVEST_PUBLIC_URL.startsWith("https:");
}

/** For pages: only scripts that carry the nonce run, and nothing loads from another host. */
export function pageHeaders(nonce: string): Record<string, string> {
  // React's development build uses eval to rebuild the server's stack traces.
  const development = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  return {
    ...withPolicy([
      "default-src 'self'",
      `script-src 'nonce-${nonce}' 'strict-dynamic'${development}`,
      // A nonce cannot cover the style attributes that bars and charts are drawn with.
      "style-src 'self' 'unsafe-inline'",
      "img-src 'self' data: blob:",
      "object-src 'none'",
      "base-uri 'none'",
      "form-action 'self'",
    ]),
    "permissions-policy": "camera=(), microphone=(), geolocation=(), payment=(), usb=()",
    // Browsers ignore it over plain HTTP, and say so in the console.
    ...(isHttps() && { "cross-origin-opener-policy": "same-origin" }),
  };
}

/** For everything else. A logo or a source's original record runs nothing, even when opened by itself. */
export function dataHeaders(): Record<string, string> {
  return withPolicy([
    "default-src 'none'",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "sandbox allow-downloads",
  ]);
}

function withPolicy(directives: string[]): Record<string, string> {
  return {
    "content-security-policy": [...directives, "frame-ancestors 'none'"].join("; "),
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    "referrer-policy": "strict-origin-when-cross-origin",
    ...(isHttps() && { "strict-transport-security": "max-age=31536000" }),
  };
}
