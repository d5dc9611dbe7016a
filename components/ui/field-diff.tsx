import { type Change, diffLines, diffWordsWithSpace } from "diff";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { FieldChange } from "@/lib/model/dataset/diff";
import { DescriptionList } from "./description-list";
import { linesOf } from "./in-words";
import { withoutEchoes } from "./without-echoes";

/** Past this many edits the two values are simply shown one after the other. */
const LIMIT = { maxEditLength: 200 };
const CONTEXT_CHARACTERS = 120;

type Values = Pick<FieldChange, "before" | "after">;

function compare({ before, after }: Values): Pick<Change, "value" | "added" | "removed">[] {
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

export function Difference({ change }: { change: Values }): ReactNode {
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
  const t = useTranslations();
  if (changes.length === 0) return <p className="text-muted text-sm">{t("common.noDifference")}</p>;
  return (
    <DescriptionList
      items={withoutEchoes(changes).map((change) => [
        t(`terms.fields.${change.field}`),
        <Difference key={change.field} change={change} />,
      ])}
    />
  );
}
