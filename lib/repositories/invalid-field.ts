import { AppError } from "@/lib/model/errors";

export function invalidField(field: string, message: string): AppError {
  return new AppError("invalid", message, [{ field, message }]);
}
