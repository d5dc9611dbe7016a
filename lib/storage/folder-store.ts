import { constants, copyFile, rm, rmdir, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { moveDurably, namesIn, piecesOf, unlessMissing, whileSyncing } from "./disk";
import { withWorkFolder } from "./scratch";
import type { OpenFile, Store } from "./store";

/** A key is a path below the folder. */
export class FolderStore implements Store {
  constructor(private readonly root: string) {}

  copyIn(key: string, file: string): Promise<void> {
    return withWorkFolder(async (folder) => {
      const copy = join(folder, "copy");
      await whileSyncing(copy, copyFile(file, copy, constants.COPYFILE_FICLONE));
      await this.moveIn(key, copy);
    });
  }

  async moveIn(key: string, file: string): Promise<void> {
    const move = (): Promise<void> => moveDurably(file, join(this.root, key));
    // `remove` may have cleared the key's folder away just as it was found to be there.
    await move().catch((error: NodeJS.ErrnoException) => unlessMissing(error) ?? move());
  }

  async open(key: string): Promise<OpenFile | undefined> {
    const bytes = await this.size(key);
    return bytes === undefined ? undefined : { bytes, pieces: piecesOf(join(this.root, key)) };
  }

  async size(key: string): Promise<number | undefined> {
    return (await stat(join(this.root, key)).catch(unlessMissing))?.size;
  }

  async remove(key: string): Promise<void> {
    await rm(join(this.root, key), { force: true, maxRetries: 2 });
    // This fails while the folder holds anything.
    if (key.split("/").length > 2) await rmdir(join(this.root, dirname(key))).catch(() => {});
  }

  async *list(folder: string): AsyncGenerator<{ key: string; bytes: number }> {
    for (const name of await namesIn(join(this.root, folder))) {
      const key = `${folder}/${name}`;
      const found = await stat(join(this.root, key)).catch(unlessMissing);
      if (found?.isDirectory()) yield* this.list(key);
      else if (found) yield { key, bytes: found.size };
    }
  }
}
