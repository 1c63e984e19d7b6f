import { shiftMarks } from "../../core/blocks.ts";
import { boundsOf, overlapX, type Rect, widthOf } from "../../core/geometry.ts";
import type { Draft } from "../draft.ts";
import type { Frame } from "../frame.ts";
import { isPaintedNext, isProse, type Line, TITLE_SCALE } from "../lines.ts";
import { CAPTION, LOWER_CASE_START, SENTENCE_END } from "../text/patterns.ts";
import { endsMidSentence } from "./cues.ts";
import { MAX_ROOM, roomAfter } from "./paragraph-start.ts";
import { styleOf } from "./style.ts";

/** Footnotes, labels and captions that may stand between the two halves of a paragraph. */
const MAX_INTERRUPTIONS = 40;

/** Brings the rest of a paragraph that goes on in the next column, or after a figure, up to its start. */
export function joinRunOns(drafts: Draft[], frame: Frame): Draft[] {
  const ordered: Draft[] = [];
  for (const draft of drafts) {
    const at = findStart(ordered, draft);
    if (at >= 0 && draft.block.kind === "paragraph") {
      draft.block.runsOn = true;
      mendBrokenWord(ordered[at]!.block, draft.block, frame);
    }
    ordered.splice(at < 0 ? ordered.length : at + 1, 0, draft);
  }
  return ordered;
}

/** "Figure 1 shows" begins a sentence. */
const isCaptionText = (text: string): boolean => CAPTION.test(text) && !/^\S+ \S*\w \p{Ll}{2}/u.test(text);

function findStart(earlier: Draft[], rest: Draft): number {
  const [line] = rest.lines;
  if (rest.block.kind !== "paragraph" || rest.isLabel || !line) return -1;
  const isLowerCase = LOWER_CASE_START.test(rest.block.text);
  if (!isLowerCase && !startsFlush(rest)) return -1;
  for (let at = earlier.length - 1; at >= Math.max(0, earlier.length - MAX_INTERRUPTIONS); at--) {
    const { block, lines, isLabel } = earlier[at]!;
    if (isLabel) continue;
    const last = lines.at(-1);
    if (
      block.kind === "heading" ||
      isDisplayed(earlier, at) ||
      (block.kind === "table" && standsClose(line, earlier[at]!))
    )
      break;
    const isSameText = last && Math.abs(last.size - line.size) < 0.04 * line.size && !isCaptionText(block.text);
    if (!isSameText || (block.kind !== "paragraph" && block.kind !== "list-item")) continue;
    if (!isLowerCase) {
      const leadsOn = isPaintedNext(line, last) || endsMidSentence(last) || block.text.endsWith(",");
      return line.bottom < last.top && endsInFull(lines) && leadsOn ? at : -1;
    }
    const isElsewhere = line.top < last.top || areAsides(earlier.slice(at + 1), last);
    // One line is as likely a label, unless what follows it is plainly a paragraph.
    const isParagraph = lines.length > 1 || rest.lines.length > 1 || SENTENCE_END.test(rest.block.text);
    return isElsewhere && isParagraph && isFull(lines, rest.lines) && !SENTENCE_END.test(block.text) ? at : -1;
  }
  return -1;
}

/** A sentence leads into a command or a listing, and out of it again. Only one with a caption floats. */
function isDisplayed(drafts: Draft[], at: number): boolean {
  const isListingCaption = (draft: Draft | undefined): boolean =>
    draft !== undefined && isCaptionText(draft.block.text);
  return drafts[at]!.block.kind === "code" && !isListingCaption(drafts[at - 1]) && !isListingCaption(drafts[at + 1]);
}

/** What may part a paragraph inside its column: a float with its notes, a pulled quote, or the strays of a formula. */
function areAsides(between: Draft[], last: Line): boolean {
  const floats = ({ block }: Draft): boolean =>
    block.kind === "figure" || block.kind === "table" || isCaptionText(block.text);
  const isQuote = ({ size }: Line): boolean => size > TITLE_SCALE * last.size && !styleOf(last).isMonospace;
  const isInFlow = (line: Line): boolean =>
    !isQuote(line) && overlapX(line, last) > 0 && (isProse(line) || styleOf(line).isMonospace);
  return between.some(floats) || (between.length > 0 && !between.some(({ lines }) => lines.some(isInFlow)));
}

/** Its last line had no room for the next word. One that stops short leads into what is set under it. */
function isFull(lines: Line[], rest: Line[]): boolean {
  const last = lines.at(-1)!;
  const right = lines.length > 1 ? boundsOf(lines).right : last.left + widthOf(boundsOf(rest));
  return isProse(last) && roomAfter(last, rest[0]!, { ...last, right }) < MAX_ROOM;
}

/** A table that floats in a paragraph has room under it. A line with none goes on from the table. */
const standsClose = (line: Line, table: Rect): boolean => Math.abs(line.top - table.bottom) < line.size / 2;

const startsFlush = ({ block, lines: [first, second] }: Draft): boolean =>
  second !== undefined && Math.abs(first!.left - second.left) < first!.size / 2 && !isCaptionText(block.text);

/** The last line of a column, full and in mid-sentence. A name or a number may follow it. */
function endsInFull(lines: Line[]): boolean {
  const [above, last] = lines.slice(-2) as [Line, Line?];
  return (
    last !== undefined &&
    isProse(last) &&
    last.right > above.right - 3 * last.size &&
    /[\p{L},]$/u.test(last.words.at(-1)!.text)
  );
}

/** Moves the second half of a word that the column's end broke up to its first. */
function mendBrokenWord(start: Draft["block"], rest: Draft["block"], { vocabulary }: Frame): void {
  const [tail] = rest.text.split(" ", 1) as [string];
  if (!/\p{L}-$/u.test(start.text) || tail === rest.text) return;
  const join = vocabulary.join(start.text.slice(start.text.lastIndexOf(" ") + 1), tail);
  if (join === "add space") return;
  start.text = (join === "drop hyphen" ? start.text.slice(0, -1) : start.text) + tail;
  rest.text = rest.text.slice(tail.length + 1);
  rest.marks &&= shiftMarks(rest.marks, -tail.length - 1);
}
