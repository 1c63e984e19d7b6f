import { countOf } from "../../core/collections.ts";
import { widthOf } from "../../core/geometry.ts";
import type { BodyStyle } from "../body-style.ts";
import { endsSentence, isProse, joinLines, type Line, roughTextOf } from "../lines.ts";
import { type Item, isSpan } from "../order/item.ts";
import { cellsOf, isNumberedTitle } from "../tables/line-cells.ts";
import { isCodeAtEdge } from "./code.ts";
import { readsOn, startsWithBullet, startsWithMarker, startsWithNoteMark } from "./cues.ts";
import { findPrintedNumber, MIN_NUMBER_GAP } from "./printed-number.ts";
import { styleOf } from "./style.ts";

/** In body font sizes. A bold line with less than this under it is a heading. */
export const MAX_HEADING_GAP = 1.6;
/** No more than this parts the last line of a page's text from the one before. */
const MAX_TEXT_GAP = 2.5;
const MIN_TEXT_SCALE = 0.88;
/** In font sizes: a line this long, with the end of a sentence under it, is a paragraph's. */
const MIN_TEXT_WIDTH = 30;

/** Lines that stand where a header or a footer would. */
interface EdgeText {
  edge: "top" | "bottom";
  lines: Line[];
  /** Those of their spans that are not yet known for a margin's. */
  added: Line[];
  /** The nearest thing further in, and the blank paper before it, in body font sizes. */
  next: Item | undefined;
  gap: number;
  /** The added spans are as far in as a page's text may start. */
  isInside: boolean;
  /** The innermost span is a bare number, or shares its line with the page's. */
  isNumber: boolean;
  isNumbered: boolean;
}

/** Whether they belong to the page's own text all the same. */
export function isPageText(text: EdgeText, items: Item[], body: BodyStyle): boolean {
  const { edge, lines, added, next, gap, isInside, isNumber, isNumbered } = text;
  const inner = next && isSpan(next) && gap < MAX_TEXT_GAP ? next : undefined;
  if (isOwnText(lines, body) || (!isNumber && isCodeAtEdge(lines, body, inner))) return true;
  if (isInside && goesWithText(joinLines(added), edge === "bottom" ? gap : Infinity, body)) return true;
  if (edge === "bottom") return endsContents(lines[0]!, items);
  return !isNumber && !isNumbered && isHeading(lines.at(-1)!, gap, isInside, body);
}

/** A chapter's entry is bold and has no leader, unlike those over it. */
const endsContents = (line: Line, items: Item[]): boolean =>
  styleOf(line).isBold &&
  /^\S+ .+ \d+$/.test(roughTextOf(line)) &&
  line.words.at(-1)!.left - line.words.at(-2)!.right > MIN_NUMBER_GAP * line.size &&
  items.some((item) => isSpan(item) && item.words.some(({ leader }) => leader > 0));

/** A footnote at the page's edge, or a paragraph or a list's item in the body's own size. */
export const isOwnText = (lines: Line[], body: BodyStyle): boolean =>
  lines.some((line, at) => {
    const above = lines[at - 1];
    const wraps =
      above !== undefined &&
      cellsOf(above).length === 1 &&
      isProse(above) &&
      (readsOn(line, above) || (endsSentence(line) && widthOf(above) > MIN_TEXT_WIDTH * above.size));
    const isItem = startsWithBullet(line) || (above !== undefined && [above, line].every(startsWithMarker));
    const endsParagraph = isProse(line) && /^\p{Ll}.* \p{Ll}+\.$/u.test(roughTextOf(line));
    return startsWithNoteMark(line) || (line.size > 0.97 * body.size && (wraps || isItem || endsParagraph));
  });

/**
 * Lines of the text's size with no page number, which end a sentence or stand close under the text. Taken for a margin,
 * a "Returns" or a "See below." that ends a second page too would be left out there.
 */
const goesWithText = (lines: Line[], gap: number, body: BodyStyle): boolean =>
  lines.every(({ size }) => size > MIN_TEXT_SCALE * body.size) &&
  (gap < MAX_TEXT_GAP || /[.:。：]$/.test(roughTextOf(lines.at(-1)!))) &&
  findPrintedNumber(lines) === undefined;

/**
 * Two of three signs: it is bold, it is close over the text, or it stands alone as far in as a page's text may start.
 * If it is a running header after all, it shows by recurring.
 */
function isHeading(line: Line, gap: number, isInside: boolean, body: BodyStyle): boolean {
  const cells = cellsOf(line);
  const isPlaced =
    isInside && (cells.length === 1 || isNumberedTitle(cells)) && findPrintedNumber([line]) === undefined;
  const signs = [styleOf(line).isBold && !body.font.bold, gap < MAX_HEADING_GAP, isPlaced];
  return line.size > 0.99 * body.size && countOf(signs, Boolean) > 1;
}
