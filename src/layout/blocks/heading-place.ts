import { heightOf, middleX, overlapX, type Rect, widthOf } from "../../core/geometry.ts";
import { isCaption, isProse, type Line, roughTextOf } from "../lines.ts";
import type { Rules } from "../rules.ts";
import { LOWER_CASE_START, SUBSECTION } from "../text/patterns.ts";
import { startsWithMarker } from "./cues.ts";
import { styleOf } from "./style.ts";

/** No formula, quotation or list of names. */
export const PLAIN_TITLE = /^[\p{L}\d\s.:?&'’/–-]+$/u;

/** Shares of a slide's height: the least size of its title, and where that starts at the latest. */
const SLIDE_TITLE = { size: 0.033, top: 0.2 };

export interface Candidate {
  lines: Line[];
  text: string;
  /** The lines over and under it in its column. */
  above: Line | undefined;
  below: Line | undefined;
}

export const isUnderlined = (line: Line, { level }: Rules): boolean =>
  level.some(
    (rule) =>
      rule.top > line.baseline &&
      rule.top < line.baseline + 0.4 * line.size &&
      overlapX(rule, line) > 0.8 * Math.max(widthOf(rule), widthOf(line)),
  );

export const isCentredOver = (line: Line, below: Line): boolean =>
  line.left - below.left > 3 * line.size &&
  Math.abs(middleX(line) - middleX(below)) < 1.2 * line.size &&
  !/\d$/.test(roughTextOf(line));

/** It has the number before that of the line below, and stands in line with it. */
const isItemBefore = (line: Line, below: Line): boolean =>
  Number.parseInt(below.words[0]!.text, 10) === Number.parseInt(line.words[0]!.text, 10) + 1 &&
  Math.abs(line.left - below.left) < line.size;

/** One plain line with blank paper over it, close over a list. */
export function introducesList({ lines: [line, more], text, above, below }: Candidate): boolean {
  const isApart = !above || line!.top - above.bottom > 0.5 * line!.size;
  const isOverList = below !== undefined && startsWithMarker(below) && below.top - line!.bottom < 2.2 * line!.size;
  return (
    !more && isApart && isOverList && !isItemBefore(line!, below) && PLAIN_TITLE.test(text) && !line!.words[0]!.mark
  );
}

/** One short line with blank paper over it, close over running text that starts afresh. */
export function introducesText({ lines, text, above, below }: Candidate): boolean {
  const [line] = lines as [Line];
  if (lines.length > 1 || line.words[0]!.mark || /[.:,;)]$|[=@]/.test(text)) return false;
  if (!below || !isProse(below) || isCaption(below)) return false;
  const gap = below.top - line.bottom;
  const isApart = above
    ? line.top - above.bottom > Math.max(0.9 * gap, 0.5 * line.size)
    : SUBSECTION.test(text) || !/^\d|\d$/.test(text);
  const isAfresh = !LOWER_CASE_START.test(below.words[0]!.text) && !styleOf(below).isBold;
  return (
    isApart && isAfresh && gap < 2 * line.size && line.size > 0.95 * below.size && widthOf(line) < 0.9 * widthOf(below)
  );
}

/** A slide's points may be as large as its title, which then shows by its place alone. */
export const isPlacedAsSlideTitle = ({ size, top }: Line, page: Rect): boolean =>
  widthOf(page) > heightOf(page) &&
  size > SLIDE_TITLE.size * heightOf(page) &&
  top < page.top + SLIDE_TITLE.top * heightOf(page);

/** The first of a slide's text, with blank paper under it. */
export const opensSlide = ({ lines, above, below }: Candidate, page: Rect): boolean =>
  !above &&
  lines.length <= 2 &&
  isPlacedAsSlideTitle(lines[0]!, page) &&
  !startsWithMarker(lines[0]!) &&
  (!below || below.top - lines.at(-1)!.bottom > lines[0]!.size);
