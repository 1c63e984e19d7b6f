import { countOf } from "../../core/collections.ts";
import { boundsOf, heightOf, middleX, overlapX, type Rect, widthOf } from "../../core/geometry.ts";
import type { BodyStyle } from "../body-style.ts";
import type { Frame } from "../frame.ts";
import { isFieldValue } from "../glyphs/words.ts";
import { isProse, joinLines, type Line, roughTextOf, splitAtGaps } from "../lines.ts";
import { type Item, isSpan } from "../order/item.ts";
import { isTypeset } from "../tables/line-cells.ts";
import { CAPTION, YEAR } from "../text/patterns.ts";
import { isCodeAtEdge } from "./code.ts";
import { isOwnText, isPageText, MAX_HEADING_GAP } from "./edge-text.ts";
import { isPlacedAsSlideTitle } from "./heading-place.ts";
import { BARE_NUMBER, MIN_NUMBER_GAP } from "./printed-number.ts";
import { areBold } from "./style.ts";

/** Shares of the page's height within which a header or footer lies. A bare page number may lie further in. */
const ZONE = { outer: 0.065, text: 0.11, number: 0.2 };
/** In body font sizes: the blank paper that parts it from the page's own text. */
const MIN_GAP = 0.9;
/** A share of the page's width. */
const MIN_NUMBERED_WIDTH = 0.3;
/** Multiples of the body's size. */
const MAX_SCALE = { text: 1.1, innerNumber: 2 };
const MAX_LINES = 3;
/** More cells than this are a table's header. */
const MAX_CELLS = 3;

/** The spans of the running header, or of the footer. */
export function findMargin(items: Item[], edge: "top" | "bottom", { page }: Frame, body: BodyStyle): Line[] {
  const near = (item: Item): number => (edge === "top" ? item.top - page.top : page.bottom - item.bottom);
  const far = (item: Item): number => near(item) + heightOf(item);
  const zone = ZONE.text * heightOf(page);
  // What lies further in is no margin, and too far from one to be its heading's text.
  const depth = ZONE.number * heightOf(page) + MAX_HEADING_GAP * body.size;
  const sorted = items
    .filter((item) => near(item) < depth && (isSpan(item) || far(item) > zone))
    .sort((a, b) => near(a) - near(b));
  // At the foot, such a line is as likely the last entry of a contents page.
  const numbered = edge === "top" ? findNumberedLine(sorted, page) : [];
  let margin: Line[] = [];
  let reach = 0;
  for (const [at, item] of sorted.entries()) {
    if (!isSpan(item) || item.words.some((word) => isFieldValue(word) || word.leader > 0)) break;
    const isNumber = item.words.length <= 3 && BARE_NUMBER.test(roughTextOf(item));
    if (far(item) > ((isNumber && at === 0) || numbered.includes(item) ? ZONE.number : ZONE.text) * heightOf(page))
      break;
    // A chapter's number is larger than a page's.
    const largest = isNumber ? (far(item) > zone ? MAX_SCALE.innerNumber : Infinity) : MAX_SCALE.text;
    if (item.size > largest * body.size || CAPTION.test(roughTextOf(item))) break;
    if (!isNumber && isPlacedAsSlideTitle(item, page)) break;
    reach = Math.max(reach, far(item));
    const next = sorted[at + 1];
    if (edge === "top" && at === 0 && next && standsAside(item, next, page))
      return isOwnText([item], body) || isCodeAtEdge([item], body) ? [] : [item];
    const isFolio = isNumber && at === 0 && next && standsBetweenColumns(item, next, page);
    if (next && near(next) - reach < (isFolio ? MIN_GAP / 3 : MIN_GAP) * body.size) continue;
    const spans = sorted.slice(0, at + 1) as Line[];
    const lines = joinLines(spans);
    if (lines.length > MAX_LINES || lines.some((line) => splitAtGaps(line, 1.5).length > MAX_CELLS)) break;
    const gap = next ? (near(next) - reach) / body.size : Infinity;
    const added = spans.slice(margin.length);
    const isInside = added.every((span) => near(span) > ZONE.outer * heightOf(page));
    const candidate = { edge, lines, added, next, gap, isInside, isNumber, isNumbered: numbered.includes(item) };
    if (isPageText(candidate, items, body)) break;
    if (margin.length > 0 && edge === "top") break;
    margin = spans;
  }
  return margin;
}

/** A short line at the far side, over text that starts far to its left, heads nothing however close it stands. */
const standsAside = (line: Line, next: Item, page: Rect): boolean =>
  isSpan(next) &&
  isProse(next) &&
  next.top > line.baseline &&
  overlapX(line, next) > 0 &&
  line.left - next.left > widthOf(page) / 2;

/** A page's number in the middle may stand close to the last lines of its two columns. */
const standsBetweenColumns = (number: Line, next: Item, page: Rect): boolean =>
  Math.abs(middleX(number) - middleX(page)) < number.size &&
  isSpan(next) &&
  isProse(next) &&
  overlapX(number, next) < 0;

/** The spans of the outermost line, if a page number stands far apart at one end of it, as in most books. */
function findNumberedLine([first, ...others]: Item[], page: Rect): Line[] {
  if (!first || !isSpan(first)) return [];
  const spans = [
    first,
    ...others.filter(isSpan).filter(({ baseline }) => Math.abs(baseline - first.baseline) < 0.3 * first.size),
  ];
  if (widthOf(boundsOf(spans)) < MIN_NUMBERED_WIDTH * widthOf(page) || !spans.every(isTypeset)) return [];
  const cells = splitAtGaps(joinLines(spans)[0]!, MIN_NUMBER_GAP);
  const isNumber = (cell: Line): boolean =>
    BARE_NUMBER.test(roughTextOf(cell)) && !YEAR.test(roughTextOf(cell)) && cell.words[0]!.leader === 0;
  const isNumbered = countOf(cells, isNumber) === 1 && (isNumber(cells[0]!) || isNumber(cells.at(-1)!));
  // A chapter's entry on a contents page is bold.
  return isNumbered && cells.length > 1 && !areBold(spans) ? spans : [];
}
