import type { List, Paging } from "./paging";

const LARGEST_PAGE = 1000;

/** Walks a paged list to its end. */
export async function* everyItem<Item>(
  readPage: (page: Paging) => Promise<List<Item>>,
): AsyncGenerator<Item> {
  for (let offset = 0, total = 1; offset < total; offset += LARGEST_PAGE) {
    const page = await readPage({ limit: LARGEST_PAGE, offset });
    total = page.total;
    yield* page.items;
  }
}
