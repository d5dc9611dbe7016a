import { z } from "zod";
import type { TaskKind } from "@/lib/tasks/task";

export const HARVEST: TaskKind<{ id: string }> = { id: "harvest", input: z.object({ id: z.string() }) };

export const jobKey = (id: string): string => `job ${id}`;
