import { z } from "zod";

/** What may stand between angle brackets in a query. */
export const WRITABLE_IRI = /^[^\0- <>"{}|^`\\]+$/;

export const SparqlOptions = z.object({
  list: z.enum(["datasets", "graphs"]).default("datasets").meta({
    title: "What to list",
    description:
      "The DCAT and VoID datasets that the store describes, or its named graphs, which can be slow.",
  }),
  classes: z.array(z.string().regex(WRITABLE_IRI, "Write each class as a full IRI")).default([]).meta({
    title: "Other dataset classes",
    description: "Full IRIs of further classes whose members are datasets, such as https://cube.link/Cube.",
  }),
  graph: z
    .string()
    .trim()
    .refine((graph) => !graph || WRITABLE_IRI.test(graph), "Write the graph as a full IRI")
    .default("")
    .meta({
      title: "Graph",
      description: "Look for datasets in this named graph only.",
    }),
});
export type SparqlOptions = z.infer<typeof SparqlOptions>;
