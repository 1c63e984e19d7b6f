import { clamp, shareOf, splitBefore } from "../../core/collections.ts";
import { UNKNOWN_GLYPH } from "../../core/content.ts";
import { boundsOf, widthOf } from "../../core/geometry.ts";
import type { BodyStyle } from "../body-style.ts";
import { type Draft, draftOf } from "../draft.ts";
import type { Word } from "../glyphs/words.ts";
import { type Line, roughTextOf } from "../lines.ts";
import { cellsOf } from "../tables/line-cells.ts";
import { findSpaces } from "../text/spacing.ts";
import { startsWithBullet } from "./cues.ts";
import { styleOf } from "./style.ts";

const CODE_SIGNS = /[{};>]$|\*\/$|[;,] \/\/|[=(|]|\+--|^(?:#|\/[/*]|--|[$%] |>>> )/;
const CROWDED_FIGURES = /\d[\d.]{2} -?\d+[.\d]\d{3}/;
const MIN_CROWDED_SHARE = 0.15;
const MIN_CODE_SCALE = 0.7;
const MAX_SPACES = 200;

/** A list of names in a typewriter font has its bullets in another. */
function isListItem(line: Line): boolean {
  const [{ text, run, hasBullet }] = line.words as [Word];
  return hasBullet || (startsWithBullet(line) && text !== UNKNOWN_GLYPH && !run.font.monospace);
}

const isMonospaced = (line: Line): boolean =>
  line.words.at(-1)!.run.font.monospace && styleOf(line).isMonospace && !isListItem(line);

const hasCodeSigns = (line: Line): boolean => CODE_SIGNS.test(roughTextOf(line));

/** Web addresses are set in a typewriter font too, often after a footnote's mark. */
const isAddress = (lines: Line[]): boolean =>
  /^(?:\S{1,3} )?(?:https?:|www\.)/.test(roughTextOf(lines[0]!)) && lines.every(({ words }) => words.length <= 2);

/** Programs print figures with only a space between them, in columns that shift from one table to the next. */
export const isPrintout = (lines: Line[]): boolean =>
  shareOf(lines, (line) => cellsOf(line).some((cell) => CROWDED_FIGURES.test(roughTextOf(cell)))) > MIN_CROWDED_SHARE;

/** A typewriter font marks code, unless the whole page is typed in one. Then the text must look like code too. */
const isCode = (lines: Line[], body: BodyStyle): boolean =>
  body.font.monospace
    ? lines.length > 2 && (shareOf(lines, hasCodeSigns) > 0.5 || isPrintout(lines))
    : (lines.length > 1 || hasCodeSigns(lines[0]!)) && !isAddress(lines);

/** The stretches of lines that are code. */
export const findCode = (lines: Line[], body: BodyStyle): Line[][] =>
  splitBefore(lines, (line, above) => isMonospaced(line) !== isMonospaced(above)).filter(
    (stretch) => isMonospaced(stretch[0]!) && isCode(stretch, body),
  );

/**
 * Code may run up to a page's edge, where a stamp or a file's name is set in a typewriter font too. It shows by its
 * signs, or by being set as the `inner` line, next to it.
 */
export function isCodeAtEdge(lines: Line[], body: BodyStyle, inner?: Line): boolean {
  const goesOn = (line: Line): boolean => !body.font.monospace && inner?.size === line.size && isMonospaced(inner);
  return lines.some(
    (line) =>
      isMonospaced(line) &&
      (goesOn(line) || (line.size > MIN_CODE_SCALE * body.size && hasCodeSigns(line) && cellsOf(line).length === 1)),
  );
}

export function draftCode(lines: Line[]): Draft {
  const { left } = boundsOf(lines);
  const sample = lines.flatMap(({ words }) => words).reduce((a, b) => (b.text.length > a.text.length ? b : a));
  const advance = widthOf(sample) / sample.text.length || sample.size / 2;
  const rows = lines.map((line, at) => {
    let text = at > 0 && line.baseline - lines[at - 1]!.baseline > 1.9 * line.size ? "\n" : "";
    let reach = left;
    const spaces = findSpaces(line.words);
    line.words.forEach((word, index) => {
      const gap = Math.round((word.left - reach) / advance);
      const blank = clamp(gap, Number(spaces[index]), MAX_SPACES);
      const dots = ".".repeat(Math.min(word.leader, blank));
      text += dots.padStart((blank + dots.length) >> 1).padEnd(blank) + word.text;
      reach = word.right;
    });
    return text;
  });
  return draftOf({ kind: "code", text: rows.join("\n") }, lines);
}
