import { notFound } from "next/navigation";
import { AppError } from "@/lib/model/errors";

/** Turns a use case's "not found" into the 404 page. */
export function orNotFound<View>(view: Promise<View>): Promise<View> {
  return view.catch((error: unknown) => {
    if (error instanceof AppError && error.kind === "not_found") notFound();
    throw error;
  });
}
