import { middleX, type Rect, widthOf } from "../../core/geometry.ts";
import { isUnspaced } from "../../core/text.ts";
import { endsSentence, isCaption, isProse, type Line } from "../lines.ts";
import { SECTION_NUMBER } from "../text/patterns.ts";
import { hasSpaceBefore } from "../text/spacing.ts";
import { endsWithPageNumber } from "./contents.ts";
import {
  endsMidSentence,
  isJustified,
  isNumberedText,
  isRow,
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
/** A line that leaves more room than this ended there on purpose. */
export const MAX_ROOM = 8;
/** Lines shorter than this that fill little of their column were broken by hand, as an address is. */
export const SHORT_LINE = 22;

/** A word in another font cannot be parted from its brackets and its comma. */
function firstWordWidthOf({ words, size }: Line): number {
  if (isUnspaced(words[0]!.text)) return 2 * size;
  const next = words.findIndex(({ text }, at) => at > 0 && (hasSpaceBefore(words, at) || isUnspaced(text)));
  return words.at(next < 0 ? -1 : next - 1)!.right - words[0]!.left;
}

/** In font sizes: what would be left of `area`, had the first word of `line` been set on the line above. */
export const roomAfter = (above: Line, line: Line, area: Rect): number =>
  (area.right - above.right - firstWordWidthOf(line)) / line.size;

/** In justified text only a paragraph's last line ends early, however little room it leaves. */
export function fallsShort(above: Line, line: Line, { right }: Rect): boolean {
  if (right - above.right <= above.size || line.words[0]!.run.unseen) return false;
  const isTitle = styleOf(above).isBold && !styleOf(line).isBold && !above.words.at(-1)!.text.endsWith("-");
  return isTitle || (endsSentence(above) && !startsMidSentence(line, above));
}

/** Among lines of one style with even spacing: whether this one starts afresh after those of `group`. */
export function startsParagraph(line: Line, above: Line, group: Line[], stack: Rect, column: Rect): boolean {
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
  if (hasEnded && isCaption(line) && line.words[1]?.text.endsWith(":")) return true;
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
  const wraps = room < 0 && isNumberedText(above);
  if ((keepsLine(above) && !wraps) || (keepsLine(line) && shift < INDENT)) return true;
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
  const leavesItem =
    startsWithMarker(head) && above.left > head.left + INDENT * size && line.left < head.left + size / 2;
  return shift < -INDENT && (group.length > 1 || startsWithMarker(head)) && (hasEnded || (leavesItem && !goesOn));
}
