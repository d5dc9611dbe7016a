import type { NextConfig } from "next";

process.env.NEXT_TELEMETRY_DISABLED = "1";

const config: NextConfig = {
  poweredByHeader: false,
  devIndicators: false,
  // `npm test` runs the type checker; running it in every install's build as well would double the wait.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
  serverExternalPackages: [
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
