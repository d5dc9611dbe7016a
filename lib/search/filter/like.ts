// Patterns as SQL has them: % is any text, _ is any character, and a backslash makes the next one plain.

export const escapeLike = (text: string): string => text.replace(/[%_\\]/g, "\\$&");

/** A run of ASCII letters and digits, in lower case, that every text which fits the pattern holds. */
export const clueIn = (pattern: string): string | undefined =>
  pattern
    .match(/[a-z\d]+/gi)
    ?.sort((a, b) => b.length - a.length)[0]
    ?.toLowerCase();

/** Ignores case. Each run between two % is found at its earliest place, so no pattern can take long. */
export function likeTest(pattern: string): (text: string) => boolean {
  const runs = [""];
  for (const [token, escaped] of pattern.matchAll(/\\(.)|./gsu)) {
    if (token === "%") runs.push("");
    else
      runs[runs.length - 1] +=
        token === "_" ? "." : `\\u{${(escaped ?? token).codePointAt(0)?.toString(16)}}`;
  }
  const last = runs.length - 1;
  const searches = runs.flatMap((run, index) =>
    run || last === 0 ? new RegExp(index === last ? `${run}$` : run, index ? "gisu" : "yisu") : [],
  );
  return (text) => {
    let from = 0;
    return searches.every((search) => {
      search.lastIndex = from;
      const isFound = search.test(text);
      from = search.lastIndex;
      return isFound;
    });
  };
}
