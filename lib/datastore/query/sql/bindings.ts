import { AppError } from "@/lib/model/errors";
import { LIMITS } from "../limits";

export interface Statement {
  text: string;
  values: string[];
}

/** Collects one statement's values, so that nothing a caller or a file says becomes SQL. */
export class Bindings {
  // Equal values share a placeholder: that is how DuckDB sees that GROUP BY repeats a selected expression.
  private readonly places = new Map<string, number>();
  private parts = 0;

  bind(value: string, type = "VARCHAR"): string {
    const place = this.places.get(value) ?? this.places.size + 1;
    if (place > LIMITS.values) {
      throw new AppError("invalid", `The query holds more than ${LIMITS.values} values.`);
    }
    this.places.set(value, place);
    const text = `$${place}::VARCHAR`;
    return type === "VARCHAR" ? text : `${text}::${type}`;
  }

  countPart(): void {
    if (++this.parts > LIMITS.parts) {
      throw new AppError("invalid", `The query holds more than ${LIMITS.parts} columns and tests.`);
    }
  }

  statement(text: string): Statement {
    return { text, values: [...this.places.keys()] };
  }
}
