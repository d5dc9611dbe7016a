import { z } from "zod";
import { Id } from "@/lib/model/paging";

// DKAN's query, from a JSON body or from a query string, where every value is text.

const Name = z.string().min(1).max(300);
const Count = z.union([
  z.int().min(0),
  z
    .string()
    .regex(/^\d{1,15}$/, "Expected a whole number")
    .transform(Number),
]);
const Switch = z.union([z.boolean(), z.stringbool(), z.literal([0, 1]).transform(Boolean)]);
const inAnyCase = <const Words extends readonly string[]>(words: Words): z.ZodType<Words[number]> =>
  z.preprocess((word) => (typeof word === "string" ? word.toLowerCase() : word), z.enum(words));

const Reference = z.object({ resource: Name.optional(), property: Name });
export type Reference = z.infer<typeof Reference>;

const Scalar = z.union([z.string(), z.number(), z.boolean()]);
const OPERATORS = [
  "=",
  "<>",
  "!=",
  "<",
  "<=",
  ">",
  ">=",
  "like",
  "between",
  "in",
  "not in",
  "contains",
  "starts with",
  "match",
] as const;

const Test = Reference.extend({
  value: z.union([Scalar, z.array(Scalar), Reference]),
  operator: inAnyCase(OPERATORS).default("="),
});
export type Test = z.infer<typeof Test>;

export type DkanCondition = Test | { groupOperator: "and" | "or"; conditions: DkanCondition[] };
const DkanCondition: z.ZodType<DkanCondition> = z.lazy(() =>
  z.union([
    Test,
    z.object({ groupOperator: inAnyCase(["and", "or"]).default("and"), conditions: z.array(DkanCondition) }),
  ]),
);

const CALCULATIONS = ["+", "-", "*", "/", "%", "sum", "count", "avg", "max", "min"] as const;
export type Operand = number | string | Reference | { expression: Calculation };
export interface Calculation {
  operator: (typeof CALCULATIONS)[number];
  operands: Operand[];
}
const Calculation: z.ZodType<Calculation> = z.lazy(() =>
  z.object({
    operator: inAnyCase(CALCULATIONS),
    operands: z.array(z.union([z.number(), Name, Reference, z.object({ expression: Calculation })])),
  }),
);

export const DkanRequest = z.object({
  resources: z
    .array(z.object({ id: Id, alias: Name.default("t") }))
    .max(20)
    .optional()
    .describe("The main table first"),
  properties: z
    .array(
      z.union([
        Name,
        Reference.extend({ alias: Name.optional() }),
        z.object({ expression: Calculation, alias: Name }),
      ]),
    )
    .max(5000)
    .optional()
    .describe("What to return. Defaults to all columns of the main table"),
  conditions: z.array(DkanCondition).optional().describe("All must hold"),
  joins: z
    .array(z.object({ resource: Name, condition: DkanCondition }))
    .optional()
    .describe("An inner join for each further resource"),
  groupings: z
    .array(z.union([Name, Reference]))
    .max(5000)
    .optional(),
  sorts: z
    .array(Reference.extend({ order: inAnyCase(["asc", "desc"]).default("asc") }))
    .max(100)
    .optional(),
  limit: Count.optional().describe(
    "Defaults to the site's row limit, and may not exceed it. A download has none",
  ),
  offset: Count.default(0),
  count: Switch.default(true).describe("Whether to count all matching rows"),
  results: Switch.default(true).describe("Whether to return rows"),
  schema: Switch.default(true).describe("Whether to describe the columns"),
  keys: Switch.default(true).describe("Whether rows are objects, or else arrays"),
  format: inAnyCase(["json", "csv", "jsonl", "parquet"]).default("json"),
  rowIds: Switch.default(false).describe("Whether to return record_number"),
});
export type DkanRequest = z.infer<typeof DkanRequest>;

export function requestSchema(): object {
  return z.toJSONSchema(DkanRequest.meta({ title: "Datastore query" }), { io: "input", target: "draft-7" });
}
