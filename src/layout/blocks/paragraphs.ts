import { countOf, median, shareOf, splitBefore } from "../../core/collections.ts";
import { boundsOf, overlapX, overlapY, type Rect, widthOf } from "../../core/geometry.ts";
import type { RectIndex } from "../../core/rect-index.ts";
import { isUnspaced } from "../../core/text.ts";
import { endsSentence, isProse, type Line, roughTextOf } from "../lines.ts";
import { SUBSECTION_NUMBER } from "../text/patterns.ts";
import { isRow, isWrapped, readsOn, startsMidSentence, startsWithMarker, startsWithNoteMark } from "./cues.ts";
import { fallsShort, MAX_ROOM, roomAfter, SHORT_LINE, startsParagraph } from "./paragraph-start.ts";
import { styleOf } from "./style.ts";

/** In font sizes. */
const MAX_PITCH = 2.7;
/** A gap this much wider than the column's usual one parts paragraphs. */
const PITCH_SLACK = 0.28;
/** Blank paper between a picture and the text around it. */
const WRAP_MARGIN = 1;
const FLUSH = 0.05;
const MAX_INITIAL = 1.45;
const MIN_FLUSH_LINES = 3;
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
    const isFlush = isFlushRight(stack, bounds);
    return splitBefore(stack, (line, above, group) => {
      const space = spaceFor(above, bounds, insets);
      return (isFlush && fallsShort(above, line, space)) || startsParagraph(line, above, group, space, column);
    });
  });
}

function isFlushRight(stack: Line[], { right }: Rect): boolean {
  const full = countOf(stack, (line) => right - line.right < FLUSH * line.size);
  return full >= Math.max(MIN_FLUSH_LINES, stack.length / 2);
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

/** Small capitals are spaced by the size of their initials. */
function fullSizeOf({ words: [first, second], size }: Line): number {
  const isInitial = first!.size > size && first!.size < MAX_INITIAL * size && /^\p{Lu}/u.test(first!.text);
  return isInitial && second && !/\p{Ll}/u.test(first!.text + second.text) ? first!.size : size;
}

const pitchOf = (line: Line, above: Line): number =>
  (line.baseline - above.baseline) / Math.max(fullSizeOf(line), fullSizeOf(above));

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

function standsApart(line: Line, above: Line, usualPitch: number, column: Rect): boolean {
  const pitch = pitchOf(line, above);
  if (pitch > MAX_PITCH || overlapX(line, above) < -line.size) return true;
  const goesOn = readsOn(line, above);
  const styleAbove = styleOf(above);
  const endsBold = styleAbove.isBold && !line.words[0]!.run.font.bold;
  // An OCR layer's sizes and styles are only guesses.
  const sizeSlack = line.words[0]!.run.unseen ? 0.4 : goesOn && !endsBold ? 0.2 : 0.06;
  if (Math.abs(line.size - above.size) > sizeSlack * Math.max(line.size, above.size)) return true;
  const isTitle =
    endsBold && (roomAfter(above, line, column) > MAX_ROOM / 2 || SUBSECTION_NUMBER.test(roughTextOf(above)));
  if (!isTitle && goesOn) return pitch > Math.max(usualPitch + 0.8, 2.1);
  const style = styleOf(line);
  if (style.headingLevel !== styleAbove.headingLevel || pitch > usualPitch + PITCH_SLACK) return true;
  const changesStyle =
    (style.isMonospace !== styleAbove.isMonospace && [line, above].some(isAllCode)) ||
    (style.isBold !== styleAbove.isBold && line.words[0]!.run.font.bold !== above.words.at(-1)!.run.font.bold);
  return changesStyle && (styleAbove.isBold || !isCutOff(above, line, column));
}

/** Code in a sentence has the sentence's own punctuation around it. */
const isAllCode = ({ words }: Line): boolean => words.every(({ run }) => run.font.monospace);

/** Its sentence has no room left on it, so it goes on in whatever style the next line has. */
const isCutOff = (above: Line, line: Line, column: Rect): boolean =>
  isProse(above) &&
  !endsSentence(above) &&
  roomAfter(above, line, column) < 1 &&
  Math.abs(line.left - above.left) < 2 * line.size &&
  !isRow(above) &&
  !startsWithNoteMark(line);
