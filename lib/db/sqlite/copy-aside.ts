import Database from "better-sqlite3";

/** Copies what is committed to a file beside the database, and returns its path. */
export async function copyAside(file: string, label: string): Promise<string> {
  const copy = file.replace(/\.sqlite$/, `.${label}.sqlite`);
  const connection = new Database(file, { readonly: true });
  try {
    await connection.backup(copy);
  } finally {
    connection.close();
  }
  return copy;
}
