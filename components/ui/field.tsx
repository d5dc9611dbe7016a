import clsx from "clsx";
import { CircleAlert } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: string;
  /** Keeps the label for screen readers only, as in a row of filters. */
  hideLabel?: boolean;
  className?: string;
}

interface ControlProps {
  id: string;
  "aria-describedby": string | undefined;
  "aria-invalid": true | undefined;
}

function Notes({ id, hint, error }: { id: string } & Pick<FieldProps, "hint" | "error">): ReactNode {
  if (!hint && !error) return null;
  return (
    <div id={id} className="mt-1 space-y-1 text-[0.8125rem] wrap-anywhere">
      {error && (
        <p role="alert" className="text-danger flex gap-1.5 font-medium">
          <CircleAlert className="mt-0.5 size-3.5 shrink-0" />
          {error}
        </p>
      )}
      {hint && <p className="text-muted">{hint}</p>}
    </div>
  );
}

function useControl({ hint, error }: Pick<FieldProps, "hint" | "error">): [ControlProps, ReactNode] {
  const id = useId();
  const notesId = `${id}-notes`;
  return [
    { id, "aria-describedby": hint || error ? notesId : undefined, "aria-invalid": error ? true : undefined },
    <Notes key={notesId} id={notesId} hint={hint} error={error} />,
  ];
}

/** Ties a label, a hint and an error to any control. */
export function Field(props: FieldProps & { children: (control: ControlProps) => ReactNode }): ReactNode {
  const [control, notes] = useControl(props);
  return (
    <div className={clsx("min-w-0", props.className)}>
      <label htmlFor={control.id} className={props.hideLabel ? "sr-only" : "mb-1 block text-sm font-medium"}>
        {props.label}
      </label>
      {props.children(control)}
      {notes}
    </div>
  );
}

function labelled<Tag extends "input" | "textarea" | "select">(tag: Tag) {
  const Control: string = tag;
  return function LabelledControl(props: FieldProps & ComponentProps<Tag>): ReactNode {
    const { label, hint, error, hideLabel, className, ...rest } = props;
    return (
      <Field {...{ label, hint, error, hideLabel, className }}>
        {(control) => <Control {...{ className: "control", ...control, ...rest }} />}
      </Field>
    );
  };
}

export const TextField = labelled("input");
export const TextAreaField = labelled("textarea");
export const SelectField = labelled("select");

/** A select's options, from each value's label. */
export function Options({ labels }: { labels: Record<string, string> }): ReactNode {
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

/** Pass `type="radio"` for one of several. */
export function CheckboxField(props: FieldProps & ComponentProps<"input">): ReactNode {
  const { label, hint, error, hideLabel, className, ...rest } = props;
  const [control, notes] = useControl({ hint, error });
  return (
    <div className={clsx("flex", !hideLabel && "gap-2.5", className)}>
      <input type="checkbox" className="mt-0.5 size-4 shrink-0" {...control} {...rest} />
      <div className="min-w-0">
        <label htmlFor={control.id} className={hideLabel ? "sr-only" : "block text-sm font-medium"}>
          {label}
        </label>
        {notes}
      </div>
    </div>
  );
}
