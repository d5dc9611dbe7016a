import { expect, test } from "vitest";
import { everyItem } from "./every-item";

test.each([0, 1, 1000, 2001])("a list of %i is read whole and in order", async (total) => {
  const all = Array.from({ length: total }, (_, index) => index);
  const read: number[] = [];
  const items = everyItem(async ({ limit, offset }) => ({ items: all.slice(offset, offset + limit), total }));
  for await (const item of items) read.push(item);
  expect(read).toEqual(all);
});
