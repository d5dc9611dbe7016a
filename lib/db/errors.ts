/** SQLite, PostgreSQL and the file system each say it their own way, and Prisma keeps only the words. */
export function isDiskFull(error: unknown): boolean {
  return /disk is full|no space left on device|disk quota exceeded/i.test(String(error));
}
