import { config } from "@/lib/config";
import { message, type Message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { FolderStore } from "./folder-store";

export interface OpenFile {
  bytes: number;
  /** Must be read to its end, or broken off. */
  pieces: AsyncIterable<Buffer>;
}

/**
 * Files by key, such as "uploads/ID". A file appears whole or not at all, and survives a power cut once it has.
 * Tables and uploads are written and deleted through inventory.ts, and read through local-files.ts.
 */
export interface Store {
  /** The original stays where it is. */
  copyIn(key: string, file: string, signal?: AbortSignal): Promise<void>;
  /** The original may be gone afterwards. It must lie in the data folder. */
  moveIn(key: string, file: string, signal?: AbortSignal): Promise<void>;
  /** Undefined if there is no such file. */
  open(key: string): Promise<OpenFile | undefined>;
  /** In bytes. Undefined if there is no such file. */
  size(key: string): Promise<number | undefined>;
  /** A file that is already gone is no error. */
  remove(key: string): Promise<void>;
  /** The files below a folder of keys, such as "tables". */
  list(folder: string): AsyncIterable<{ key: string; bytes: number }>;
}

/** The store cannot be used now, by this process. What it holds is unharmed, so the request may work later. */
export class StoreError extends AppError {
  constructor(words: Message) {
    super("unavailable", words);
  }
}

export class MissingFile extends AppError {
  constructor() {
    super("unavailable", message("storage.missing"));
  }
}

let bucket: { url: string; store: Promise<Store> } | undefined;

export async function store(): Promise<Store> {
  const { HARVEST_DATA_DIR, HARVEST_STORAGE_URL: url } = config();
  if (!url) return new FolderStore(HARVEST_DATA_DIR);
  // The SDK is large, and most installs never need it.
  if (bucket?.url !== url)
    bucket = { url, store: import("./s3-store").then(({ S3Store }) => new S3Store(url)) };
  return bucket.store;
}

/** Where the files are, for operators. */
export function storeAddress(): string {
  const { HARVEST_DATA_DIR, HARVEST_STORAGE_URL } = config();
  return HARVEST_STORAGE_URL ?? HARVEST_DATA_DIR;
}

export function storeKind(): "folder" | "bucket" {
  return config().HARVEST_STORAGE_URL ? "bucket" : "folder";
}
