import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { localPath } from "@/lib/storage/local-files";
import { LIMITS } from "../limits";

export interface Statement {
  text: string;
  values: string[];
  /** The keys of the stored files that it reads. */
  files: string[];
}

/** Collects one statement's values, so that nothing a caller or a file says becomes SQL. */
export class Bindings {
  // Equal values share a placeholder: that is how DuckDB sees that GROUP BY repeats a selected expression.
  private readonly places = new Map<string, number>();
  private readonly files = new Set<string>();
  private parts = 0;

  bind(value: string, type = "VARCHAR"): string {
    const place = this.places.get(value) ?? this.places.size + 1;
    if (place > LIMITS.values) {
      throw new AppError("invalid", message("queries.tooManyValues", { most: LIMITS.values }));
    }
    this.places.set(value, place);
    const text = `$${place}::VARCHAR`;
    return type === "VARCHAR" ? text : `${text}::${type}`;
  }

  bindFile(key: string): string {
    this.files.add(key);
    return this.bind(localPath(key));
  }

  countPart(): void {
    if (++this.parts > LIMITS.parts) {
      throw new AppError("invalid", message("queries.tooManyParts", { most: LIMITS.parts }));
    }
  }

  statement(text: string): Statement {
    return { text, values: [...this.places.keys()], files: [...this.files] };
  }
}
