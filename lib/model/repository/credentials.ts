import { z } from "zod";

const secret = z.string().min(1).max(4096);

/** How a source wants to be told who is asking. Stored encrypted, and sent to its own origin only. */
export const Credentials = z.discriminatedUnion("type", [
  z.object({ type: z.literal("basic"), username: z.string().max(1024), password: z.string().max(4096) }),
  z.object({ type: z.literal("bearer"), token: secret }),
  z.object({
    type: z.literal("api-key"),
    header: z
      .string()
      .regex(/^[\w-]+$/)
      .default("Authorization"),
    key: secret,
  }),
  z.object({ type: z.literal("query"), parameters: z.record(z.string(), secret) }),
]);
export type Credentials = z.infer<typeof Credentials>;

/** As the API takes them: one, several or none. */
export const GivenCredentials = z.union([z.array(Credentials).max(10), Credentials]).nullish();
