import { type Change, diffLines, diffWordsWithSpace } from "diff";
import type { ReactNode } from "react";
import type { FieldChange } from "@/lib/model/diff";
import { FIELD_LABELS } from "@/lib/model/field-labels";
import { DescriptionList } from "./description-list";

/** Past this many edits the two values are simply shown one after the other. */
const LIMIT = { maxEditLength: 200 };
const CONTEXT_CHARACTERS = 120;

/** Lists and objects become one line for each value, so that a change marks only its own line. */
function linesOf(value: unknown, path = ""): string {
  if (value == null) return "";
  if (typeof value !== "object") return `${path && `${path}: `}${value}\n`;
  if (Array.isArray(value)) {
    const between = typeof value[0] === "object" ? "\n" : "";
    return value.map((item) => linesOf(item, path)).join(between);
  }
  return Object.entries(value)
    .map(([name, item]) => linesOf(item, path ? `${path} ${name}` : name))
    .join("");
}

function compare({ before, after }: FieldChange): Pick<Change, "value" | "added" | "removed">[] {
  const isText = typeof (before ?? after) === "string";
  const [was = "", is = ""] = [before, after].map((value) => (isText ? String(value ?? "") : linesOf(value)));
  const whole = [
    { value: was, added: false, removed: true },
    { value: was && is && isText ? " " : "", added: false, removed: false },
    { value: is, added: true, removed: false },
  ].filter(({ value }) => value);

  // A date, URL or version is unreadable when its parts are marked one by one.
  if (isText && /^[!-~]+$/.test(was)) return whole;
  return (isText ? diffWordsWithSpace(was, is, LIMIT) : diffLines(was, is, LIMIT)) ?? whole;
}

function abridge(text: string): string {
  if (text.length < 3 * CONTEXT_CHARACTERS) return text;
  return `${text.slice(0, CONTEXT_CHARACTERS)} […] ${text.slice(-CONTEXT_CHARACTERS)}`;
}

function Difference({ change }: { change: FieldChange }): ReactNode {
  return (
    <p className="whitespace-pre-wrap">
      {compare(change).map(({ value, added, removed }, index) => {
        if (added)
          return (
            <ins key={index} className="bg-success-soft text-success underline-offset-2">
              {value}
            </ins>
          );
        if (removed)
          return (
            <del key={index} className="bg-danger-soft text-danger">
              {value}
            </del>
          );
        return abridge(value);
      })}
    </p>
  );
}

/** Removed text is struck through and added text underlined, so the colours are not needed to read it. */
export function FieldDiff({ changes }: { changes: readonly FieldChange[] }): ReactNode {
  if (changes.length === 0) return <p className="text-muted text-sm">No field differs.</p>;
  return (
    <DescriptionList
      items={changes.map((change) => [
        FIELD_LABELS[change.field],
        <Difference key={change.field} change={change} />,
      ])}
    />
  );
}
