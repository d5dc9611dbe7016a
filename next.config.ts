import type { NextConfig } from "next";

process.env.NEXT_TELEMETRY_DISABLED = "1";

// next-intl's plug-in would set this alias. But if this file imports a package, or so much as mentions a call of
// `require`, Next.js replaces Node's loader for ES modules, and on Node 20.19 Tailwind then cannot load.
const messagesAlias = (root: string): Record<string, string> => ({
  "next-intl/config": `${root}/lib/messages/request-config.ts`,
});

const config: NextConfig = {
  poweredByHeader: false,
  compress: false,
  devIndicators: false,
  // `npm test` runs the type checker; running it in every install's build as well would double the wait.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
  turbopack: { resolveAlias: messagesAlias(".") },
  webpack(settings: { context: string; resolve: { alias: object } }) {
    Object.assign(settings.resolve.alias, messagesAlias(settings.context));
    return settings;
  },
  // Next.js turns this off once webpack's settings are touched.
  experimental: { webpackBuildWorker: true },
  serverExternalPackages: [
    "@aws-sdk/client-s3",
    "@aws-sdk/lib-storage",
    "@duckdb/node-api",
    "@prisma/adapter-better-sqlite3",
    "@prisma/adapter-pg",
    "@prisma/client",
    "better-sqlite3",
    "bullmq",
    "ioredis",
    "jsonld",
    "n3",
    "nodemailer",
    "pg",
    "pino",
    "prom-client",
    "rdfxml-streaming-parser",
    "sanitize-html",
    "undici",
    "xml2js",
  ],
  rewrites: async () => [
    { source: "/datasets/:file([^/]+\\.(?:ttl|rdf|xml|jsonld))", destination: "/dataset/:file" },
    { source: "/api/action/:name", destination: "/api/3/action/:name" },
    { source: "/catalog.xml", destination: "/catalog.rdf" },
  ],
  redirects: async () => [
    { source: "/admin/dkan/datastore/status", destination: "/datastore/status", permanent: true },
  ],
};

export default config;
