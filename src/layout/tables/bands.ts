import { clusterIntervals, countOf } from "../../core/collections.ts";
import { heightOf, holds, holdsMiddle, middleX, middleY, type Rect, widthOf } from "../../core/geometry.ts";
import type { RectIndex } from "../../core/rect-index.ts";
import { startsWithMarker } from "../blocks/cues.ts";
import { styleOf } from "../blocks/style.ts";
import { endsSentence, isCaption, isProse, joinLines, type Line, roughTextOf } from "../lines.ts";
import { isRunningText } from "../order/column-break.ts";
import { gapsAround } from "../order/gutters.ts";
import { isLargeTitle } from "./last-row.ts";
import { cellsOf, hasAmount, MAX_CELL_LINES } from "./line-cells.ts";

/** In body font sizes. */
const ROW_HEIGHT = 2;
const MAX_BLANK = 2.8;
const INTERLUDE_GAP = 0.75;
const MAX_INDENT = 3;

export type Band = Rect & { kind: "cells" | "label" | "other" };

/** What lies between two rules of one length: a table's cells, the label of its section, or no part of one. */
export function readBands(rect: Rect, text: RectIndex<Line>, size: number): Band[] {
  const spans = text.near(rect).filter((span) => holdsMiddle({ ...rect, left: -Infinity, right: Infinity }, span));
  const kind = kindOf(rect, spans, size);
  const mayEndTable = kind !== "other" && heightOf(rect) > ROW_HEIGHT * size;
  const interlude = mayEndTable ? findInterlude(joinLines(spans), rect, size) : undefined;
  if (!interlude) return [{ ...rect, kind }];
  const [upper, above] = [{ ...rect, bottom: interlude.top }, spans.filter((span) => middleY(span) < interlude.top)];
  const rest: Band = { ...rect, top: interlude.top, kind: "other" };
  return above.length > 0 ? [{ ...upper, kind: kindOf(upper, above, size) }, rest] : [rest];
}

/** The heading, list or text that stands between two tables of one width. Amounts follow the label of a section. */
function findInterlude(lines: Line[], rect: Rect, size: number): Line | undefined {
  const isTitle = (line: Line): boolean =>
    isLargeTitle(line, size) || (styleOf(line).isBold && line.left < rect.left + 0.1 * size);
  let interlude: Line | undefined;
  for (const [at, line] of lines.entries()) {
    if (cellsOf(line).length > 1) {
      if (interlude && !hasAmount(line)) break;
      interlude = undefined;
    } else if (
      line.top - (lines[at - 1]?.bottom ?? rect.top) > INTERLUDE_GAP * size &&
      line.left < rect.left + MAX_INDENT * size &&
      (isTitle(line) || (isProse(line) && (startsWithMarker(line) || endsSentence(line))))
    )
      interlude ??= line;
  }
  return interlude;
}

function kindOf(rect: Rect, spans: Line[], size: number): Band["kind"] {
  const isOneRow = rect.bottom - rect.top < ROW_HEIGHT * size;
  if (spans.length === 0) return isOneRow ? "label" : "other";
  if (spans.some((span) => !holds(rect, span, 1.5 * size) || (span.words.length > 1 && isCaption(span))))
    return "other";
  if (isLoose(rect, spans, size)) return "other";
  const isWide = (span: Line, share: number): boolean => isProse(span) && widthOf(span) > share * widthOf(rect);
  const isParagraph = (span: Line): boolean =>
    (isWide(span, 0.8) && span.left < rect.left + MAX_INDENT * size) ||
    (isWide(span, 0.4) && span.words.at(-1)!.text.endsWith(":"));
  if (countOf(spans, (span) => isWide(span, 0.8)) > 1 || (!isOneRow && spans.some(isParagraph))) return "other";
  const lines = joinLines(spans);
  if (holdsPageNumber(lines, rect)) return "other";
  const gaps = gapsAround(spans, 0.7 * size).slice(1, -1);
  const isPageColumn = (side: Line[]): boolean => side.length > MAX_CELL_LINES && isRunningText(side);
  const partsPage = ({ left }: { left: number }): boolean =>
    isPageColumn(spans.filter((span) => span.right <= left)) && isPageColumn(spans.filter((span) => span.right > left));
  if (gaps.length > 0) return gaps.some(partsPage) ? "other" : "cells";
  if (spans.length >= 2 * lines.length && !isRunningText(spans)) return "cells";
  return lines.length === 1 && rect.bottom - rect.top < 3 * size && !isLargeTitle(lines[0]!, size) ? "label" : "other";
}

/** The rule under a page's centred number may be as long as those of its last table. */
function holdsPageNumber(lines: Line[], rect: Rect): boolean {
  const last = lines.at(-1)!;
  return lines.length > 1 && /^\d+$/.test(roughTextOf(last)) && Math.abs(middleX(last) - middleX(rect)) < last.size;
}

/** The text of a table fills the space between its rules, where that of a letterhead leaves wide blanks. */
function isLoose(rect: Rect, spans: Line[], size: number): boolean {
  const edges = [{ ...rect, bottom: rect.top }, ...spans, { ...rect, top: rect.bottom }];
  return (
    clusterIntervals<Rect>(
      edges,
      ({ top }) => top,
      ({ bottom }) => bottom,
      MAX_BLANK * size,
    ).length > 1
  );
}
