import { link, mkdir, readdir } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { FILE_FOLDERS } from "./archive";

const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

/** The stored files below `root`, by relative path. */
export async function listFiles(root: string): Promise<string[]> {
  const walk = async (folder: string): Promise<string[]> => {
    // An import that ends removes its work folder, perhaps just as it is reached.
    const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
      if (codeOf(error) === "ENOENT") return [];
      throw error;
    });
    const found: string[][] = [];
    for (const entry of entries) {
      const path = join(folder, entry.name);
      found.push(entry.isDirectory() ? await walk(path) : [relative(root, path)]);
    }
    return found.flat();
  };
  return (await Promise.all(FILE_FOLDERS.map((folder) => walk(join(root, folder))))).flat();
}

/** Gives every stored file a second name below `to`. That copies nothing, and outlives the first name. */
export async function linkFiles(from: string, to: string): Promise<void> {
  for (const path of await listFiles(from)) {
    await mkdir(dirname(join(to, path)), { recursive: true });
    await link(join(from, path), join(to, path)).catch((error: unknown) => {
      if (codeOf(error) !== "EEXIST" && codeOf(error) !== "ENOENT") throw error;
    });
  }
}
