import { countOf, median, shareOf, splitBefore } from "../../core/collections.ts";
import { boundsOf, middleX, overlapX, overlapY, type Rect, widthOf } from "../../core/geometry.ts";
import type { RectIndex } from "../../core/rect-index.ts";
import { isUnspaced } from "../../core/text.ts";
import { endsSentence, isProse, type Line, roughTextOf } from "../lines.ts";
import { SECTION_NUMBER, SUBSECTION } from "../text/patterns.ts";
import { hasSpaceBefore } from "../text/spacing.ts";
import { endsWithPageNumber } from "./contents.ts";
import {
  endsMidSentence,
  isJustified,
  isRow,
  isWrapped,
  readsOn,
  sharesTab,
  startsMidSentence,
  startsWithBullet,
  startsWithMarker,
  startsWithNoteMark,
} from "./cues.ts";
import { styleOf } from "./style.ts";

/** In font sizes. */
const INDENT = 0.6;
const MAX_PITCH = 2.7;
/** A gap this much wider than the column's usual one parts paragraphs. */
const PITCH_SLACK = 0.28;
/** A line that leaves more room than this ended there on purpose. */
const MAX_ROOM = 8;
/** Lines shorter than this that fill little of their column were broken by hand, as an address is. */
const SHORT_LINE = 22;
/** Blank paper between a picture and the text around it. */
const WRAP_MARGIN = 1;
const MAX_TITLE_LINES = 2;
const MIN_LISTED_WORDS = 5;
const LISTED_WORD = /^.{1,30}[\p{L}\d]$/u;

/** Groups the lines of one column into paragraphs, headings and list items. The text may flow around `others`. */
export function groupParagraphs(lines: Line[], others: RectIndex<Rect>): Line[][] {
  const column = boundsOf(lines);
  const pitch = findUsualPitch(lines);
  return splitBefore(lines, (line, above) => standsApart(line, above, pitch, column)).flatMap((stack) => {
    const bounds = boundsOf(stack);
    if (isListing(stack, bounds) || isWordList(stack, bounds)) return stack.map((line) => [line]);
    const insets = isWrapped(stack) ? others.near(bounds) : [];
    return splitBefore(stack, (line, above, group) =>
      startsParagraph(line, above, group, spaceFor(above, bounds, insets), column),
    );
  });
}

/** A picture or a box that juts into the stack ends the lines beside it. */
function spaceFor(line: Line, stack: Rect, insets: Rect[]): Rect {
  const beside = insets.filter(
    (inset) => inset.left > line.right && overlapY(inset, line) > -2 * WRAP_MARGIN * line.size,
  );
  return beside.length > 0 ? { ...stack, right: boundsOf(beside).left - WRAP_MARGIN * line.size } : stack;
}

/** Short, ragged lines that each start afresh, as on a receipt. */
function isListing(stack: Line[], bounds: Rect): boolean {
  const { size } = stack[0]!;
  const goesOn = (line: Line, at: number): boolean =>
    startsMidSentence(line, stack[at]!) || /[,–-]$/.test(stack[at]!.words.at(-1)!.text);
  return (
    stack.length > MAX_TITLE_LINES &&
    widthOf(bounds) < SHORT_LINE * size &&
    !stack.some(startsWithMarker) &&
    countOf(stack.slice(1), goesOn) <= stack.length / 5 &&
    shareOf(stack, ({ right }) => right > bounds.right - size / 2) < 0.7 &&
    stack.some(({ words }) => /\d/.test(words.at(-1)!.text))
  );
}

/** One word to a line, as in an index. A narrow column's text has short words side by side, or hyphens. */
const isWordList = (stack: Line[], bounds: Rect): boolean =>
  stack.length >= MIN_LISTED_WORDS &&
  stack.every(
    ({ words: [first, more], left, size }) =>
      !more && left < bounds.left + size / 2 && LISTED_WORD.test(first!.text) && !isUnspaced(first!.text),
  );

const pitchOf = (line: Line, above: Line): number => (line.baseline - above.baseline) / Math.max(line.size, above.size);

function findUsualPitch(lines: Line[]): number {
  const pitches = lines.slice(1).map((line, at) => pitchOf(line, lines[at]!));
  const wraps = (line: Line, above: Line): boolean =>
    startsMidSentence(line, above) && !/[.:;]$/.test(above.words.at(-1)!.text);
  const wrapped = pitches.filter((pitch, at) => pitch > 0.9 && wraps(lines[at + 1]!, lines[at]!));
  // With no sentence to go by, the closer lines are the usual ones.
  const usual =
    wrapped.length > 0 ? median(wrapped) : Math.min(pitches.sort((a, b) => a - b)[pitches.length >> 2] ?? 0, 1.7);
  return Math.max(1.1, usual);
}

/** A word in another font cannot be parted from its brackets and its comma. */
function firstWordWidthOf({ words, size }: Line): number {
  if (isUnspaced(words[0]!.text)) return 2 * size;
  const next = words.findIndex(({ text }, at) => at > 0 && (hasSpaceBefore(words, at) || isUnspaced(text)));
  return words.at(next < 0 ? -1 : next - 1)!.right - words[0]!.left;
}

/** In font sizes: what would be left of `area`, had the first word of `line` been set on the line above. */
const roomAfter = (above: Line, line: Line, area: Rect): number =>
  (area.right - above.right - firstWordWidthOf(line)) / line.size;

function standsApart(line: Line, above: Line, usualPitch: number, column: Rect): boolean {
  const pitch = pitchOf(line, above);
  if (pitch > MAX_PITCH || overlapX(line, above) < -line.size) return true;
  const goesOn = readsOn(line, above);
  const styleAbove = styleOf(above);
  const endsBold = styleAbove.isBold && !line.words[0]!.run.font.bold;
  // An OCR layer's sizes and styles are only guesses.
  const sizeSlack = line.words[0]!.run.unseen ? 0.4 : goesOn && !endsBold ? 0.2 : 0.06;
  if (Math.abs(line.size - above.size) > sizeSlack * Math.max(line.size, above.size)) return true;
  const isTitle = endsBold && (roomAfter(above, line, column) > MAX_ROOM / 2 || SUBSECTION.test(roughTextOf(above)));
  if (!isTitle && goesOn) return pitch > Math.max(usualPitch + 0.8, 2.1);
  const style = styleOf(line);
  if (style.headingLevel !== styleAbove.headingLevel || pitch > usualPitch + PITCH_SLACK) return true;
  const changesStyle =
    style.isMonospace !== styleAbove.isMonospace ||
    (style.isBold !== styleAbove.isBold && line.words[0]!.run.font.bold !== above.words.at(-1)!.run.font.bold);
  return changesStyle && (styleAbove.isBold || !isCutOff(above, line, column));
}

/** Its sentence has no room left on it, so it goes on in whatever style the next line has. */
const isCutOff = (above: Line, line: Line, column: Rect): boolean =>
  isProse(above) &&
  !endsSentence(above) &&
  roomAfter(above, line, column) < 1 &&
  Math.abs(line.left - above.left) < 2 * line.size &&
  !isRow(above) &&
  !startsWithNoteMark(line);

function startsParagraph(line: Line, above: Line, group: Line[], stack: Rect, column: Rect): boolean {
  const { size } = line;
  const word = line.words[0]!;
  const head = group[0]!;
  const lastWord = above.words.at(-1)!.text;
  const hasEnded = endsSentence(above);
  const shift = (line.left - above.left) / size;
  const isCentred = Math.abs(shift) > INDENT / 2 && Math.abs(middleX(line) - middleX(above)) < 0.4 * size;
  const firstWordWidth = firstWordWidthOf(line);
  const room = roomAfter(above, line, stack);

  if (startsWithBullet(line) || endsWithPageNumber(above) || sharesTab(line, above)) return true;
  if (startsWithNoteMark(line) && startsWithNoteMark(head)) return true;
  if (startsWithMarker(line)) {
    const isNextItem = startsWithMarker(head) && line.left < head.left + size / 2 && !/^[A-Z]\./.test(word.text);
    if (hasEnded || room > 1 || isNextItem) return true;
  }
  // Beside a picture, lines are full long before they reach the column's edge.
  const nearEdge = Math.max(line.right, (group.at(-2) ?? line).right);
  const isFull = room < MAX_ROOM || (above.words.length > 1 && above.right + firstWordWidth + 2 * size > nearEdge);
  const isLoneWord = above.words.length === 1 && !lastWord.endsWith("-") && !isProse(above);
  if (isLoneWord && !isCentred && roomAfter(above, line, column) > 2 * MAX_ROOM) return true;
  const isUnderAbove = shift > -INDENT || group.length === 1 || lastWord.endsWith("-") || !isProse(above);
  const goesOn = readsOn(line, above) || (endsMidSentence(above) && !startsWithMarker(line));
  if (goesOn && isUnderAbove && isFull) return false;
  const keepsLine = (each: Line): boolean =>
    isRow(each) && (hasEnded || !isJustified(each, [...group.slice(-2), line]));
  if (keepsLine(above) || (keepsLine(line) && shift < INDENT)) return true;
  const style = styleOf(line);
  if (style.isBold && styleOf(above).isBold && SECTION_NUMBER.test(word.text) && line.words.length > 1) return true;
  if (isCentred) return hasEnded && widthOf(above) + firstWordWidth + size < widthOf(stack);
  const isNarrowed =
    !hasEnded &&
    group.length > 1 &&
    isProse(above) &&
    above.right + firstWordWidth + size > nearEdge &&
    Math.abs(above.right - group.at(-2)!.right) < 4 * size &&
    readsOn(above, group.at(-2)!);
  if (room > (hasEnded ? 0.5 : 3) && !isNarrowed) return true;
  const isShort = widthOf(stack) < SHORT_LINE * size && widthOf(stack) < 0.6 * widthOf(column);
  if (isShort && !style.isBold && !startsWithMarker(head) && !/[,-]$|^\p{Ll}+$/u.test(lastWord)) return true;
  if (shift > INDENT) return hasEnded && !(group.length === 1 && startsWithMarker(head));
  return shift < -INDENT && (group.length > 1 || startsWithMarker(head)) && hasEnded;
}
