import { type Line, roughTextOf, splitAtGaps } from "../lines.ts";
import { YEAR } from "../text/patterns.ts";

/** In font sizes, between a page number and the title on its line. */
export const MIN_NUMBER_GAP = 3;

const NUMBER = String.raw`\d{1,4}|[ivxlc]{1,7}`;
const PAGE_WORD = String.raw`(?:page|p\.|seite|p[aá]gina|p[aá]g\.|side|sida|strona|стр\.|第)`;
export const BARE_NUMBER = new RegExp(String.raw`^[-–—[(|] ?(${NUMBER}) ?[-–—\])|]$|^(${NUMBER})(?: ?(?:/|of) ?\d+)?$`);
const NAMED_NUMBER = new RegExp(
  String.raw`(?:^|\s)${PAGE_WORD} ?(\d{1,4})(?![\d.,-])|^(\d{1,4}) [|•·] | [|•·] (\d{1,4})$`,
  "i",
);
const CROSS_REFERENCE = new RegExp(String.raw`\b(?:[Ss]ee .{0,80}|on |from )${PAGE_WORD} ?\d`);

/** The page number that a header or footer prints. Beside the page's `own`, any other number is a section's. */
export function findPrintedNumber(lines: Line[], own?: string): string | undefined {
  // The further a number stands from other text, the less likely it is a section's or a note's.
  const cells = [Infinity, MIN_NUMBER_GAP, 0.9].flatMap((gap) =>
    lines.map((line) => splitAtGaps(line, gap).map(roughTextOf)),
  );
  const numberIn = (pattern: RegExp, text: string): string[] => pattern.exec(text)?.slice(1).filter(Boolean) ?? [];
  const named = cells.flat().flatMap((text) => (CROSS_REFERENCE.test(text) ? [] : numberIn(NAMED_NUMBER, text)));
  // After a label, a number is that label's value.
  const bare = cells.flatMap((row) =>
    row.flatMap((text, at) => (/[:#.=]$/.test(row[at - 1] ?? "") ? [] : numberIn(BARE_NUMBER, text))),
  );
  const ownBare = bare.filter((number) => number === own);
  return [...named, ...ownBare, ...bare].find((number) => !YEAR.test(number));
}
