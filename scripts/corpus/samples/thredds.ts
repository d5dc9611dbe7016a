import thredds from "@/lib/harvesters/thredds";
import { catalogXml } from "@/test/sources/thredds";
import { harvestServed } from "../harvest-served";
import type { SampleReader } from "./sample";

/** The manifest counts files. By default they are the downloads of one dataset, which must have them all. */
export default {
  protocol: "thredds",
  async read({ bytes, expected }) {
    const path = new URL(expected.request ?? "").pathname;
    const harvest = (options: object) =>
      harvestServed(thredds, ({ pathname }) => (pathname === path ? bytes : catalogXml("")), {
        path,
        options,
      });
    const [files, collections] = [await harvest({ grain: "files" }), await harvest({})];

    const downloads = collections.datasets.flatMap(({ document }) =>
      document.distributions.filter(({ downloadUrl }) => downloadUrl),
    );
    const error = files.error ?? collections.error;
    if (error) throw error;
    if (collections.datasets.length > 1 || downloads.length !== expected.datasets)
      throw new Error(
        `as collections it gives ${collections.datasets.length}, with ${downloads.length} files`,
      );
    return files;
  },
} satisfies SampleReader;
