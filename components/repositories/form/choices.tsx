import type { ReactNode } from "react";
import { CheckboxField } from "@/components/ui/field";

interface ChoicesProps<Choice> {
  label: string;
  hint?: string;
  error?: string;
  choices: Choice[];
  chosen: Choice[];
  labelOf?: (choice: Choice) => string;
  onChange: (chosen: Choice[]) => void;
}

export function Choices<Choice>({
  label,
  hint,
  error,
  choices,
  chosen,
  labelOf = String,
  onChange,
}: ChoicesProps<Choice>): ReactNode {
  return (
    <fieldset className="col-span-full">
      <legend className="text-sm font-medium">{label}</legend>
      <p className="text-muted text-[0.8125rem]">{hint}</p>
      <div className="mt-2 grid grid-cols-[repeat(auto-fill,minmax(9rem,1fr))] gap-2">
        {choices.map((choice) => (
          <CheckboxField
            key={String(choice)}
            label={labelOf(choice)}
            checked={chosen.includes(choice)}
            onChange={({ target }) =>
              onChange(
                choices.filter((other) => (other === choice ? target.checked : chosen.includes(other))),
              )
            }
          />
        ))}
      </div>
      {error && (
        <p role="alert" className="text-danger mt-1 text-[0.8125rem] font-medium">
          {error}
        </p>
      )}
    </fieldset>
  );
}
