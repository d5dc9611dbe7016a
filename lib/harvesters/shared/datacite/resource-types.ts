import { z } from "zod";

/** For repositories that hold papers and software beside their data. `dataset` is their own name for the type. */
export function typeOptions(dataset: string): {
  types: z.ZodDefault<z.ZodArray<z.ZodString>>;
  keepAll: z.ZodDefault<z.ZodBoolean>;
} {
  return {
    types: z
      .array(z.string().regex(/^[\w-]+$/, "Write each type as one word"))
      .min(1)
      .default([dataset])
      .meta({ title: "Resource types", description: "The general types to keep." }),
    keepAll: z.boolean().default(false).meta({
      title: "Keep every type",
      description: "Papers, software and images become datasets too.",
    }),
  };
}

const fold = (type: string): string => type.toLowerCase().replace(/[_-]/g, "");

export function isWantedType(
  type: string,
  { types, keepAll }: { types: string[]; keepAll: boolean },
): boolean {
  return keepAll || types.some((wanted) => fold(wanted) === fold(type));
}
