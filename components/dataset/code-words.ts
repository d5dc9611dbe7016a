/** A code in the reader's words. A source may give one of its own, or a URI that ends in one. */
export function wordFor(code: string, words: Readonly<Record<string, string>> = {}): string {
  const name = /^https?:.*[/#]([^/#]+)\/?$/.exec(code)?.[1] ?? code;
  return (Object.hasOwn(words, name) && words[name]) || name;
}

/** The same for a heading, where a code that has no words, such as `wasRevisionOf`, is spelled out. */
export function headingFor(code: string, words: Readonly<Record<string, string>>): string {
  const word = wordFor(code, words);
  if (!/^[a-z]+(?:[A-Z][a-z]+)*$/.test(word)) return word;
  return (
    word.charAt(0).toUpperCase() + word.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
  );
}

const UNITS = ["year", "month", "week", "day", "hour", "minute", "second"];
const DURATION =
  /^P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/;

/** "15 minutes" for PT15M. Anything but an ISO 8601 duration stays as it is. */
export function durationInWords(duration: string, locale: string): string {
  const counts = DURATION.exec(duration)?.slice(1).map(Number) ?? [];
  const parts = UNITS.flatMap((unit, place) =>
    counts[place]
      ? counts[place].toLocaleString(locale, {
          style: "unit",
          unit,
          unitDisplay: "long",
          maximumSignificantDigits: 15,
        })
      : [],
  );
  return parts.join(" ") || duration;
}
