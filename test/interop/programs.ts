/** Another python3 on PATH would not see Debian's modules. */
export const PYTHON = "/usr/bin/python3";

/** Arguments that serve a WSGI application on loopback alone, which the servers' own launchers do not. */
export const wsgi = (module: string, application: string, port: number) => [
  "-c",
  `from ${module} import ${application} as app
from wsgiref.simple_server import make_server
make_server("127.0.0.1", ${port}, app).serve_forever()`,
];

export const ini = (sections: Record<string, Record<string, string | number>>) =>
  Object.entries(sections)
    .flatMap(([name, values]) => [
      `[${name}]`,
      ...Object.entries(values).map(([key, value]) => `${key}=${value}`),
    ])
    .join("\n") + "\n";

export const pycswConfig = (home: string, url: string, database: string, maxrecords: number) =>
  ini({
    server: { home, url, maxrecords, profiles: "apiso" },
    manager: { transactions: "true", allowed_ips: "127.0.0.1" },
    "metadata:main": {
      identification_title: "District catalog",
      identification_keywords: "maps",
      contact_email: "survey@example.org",
    },
    "metadata:inspire": { enabled: "false" },
    repository: { database, table: "records" },
  });
