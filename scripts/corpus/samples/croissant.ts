import schemaOrg from "@/lib/harvesters/schema-org";
import { notFound } from "@/test/sources/source";
import { harvestServed } from "../harvest-served";
import type { SampleReader } from "./sample";

export default {
  protocol: "schema-org",
  read: ({ name, bytes }) =>
    harvestServed(
      schemaOrg,
      ({ pathname }, response) => (pathname === `/${name}` ? bytes : notFound(response)),
      { path: `/${name}` },
    ),
} satisfies SampleReader;
