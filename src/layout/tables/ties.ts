import { cluster, clusterIntervals, countOf, splitBefore } from "../../core/collections.ts";
import {
  boundsOf,
  heightOf,
  holds,
  holdsMiddle,
  middleX,
  middleY,
  overlapX,
  overlapY,
  type Rect,
  sharedArea,
  widthOf,
} from "../../core/geometry.ts";
import { RectIndex } from "../../core/rect-index.ts";
import { startsWithMarker } from "../blocks/cues.ts";
import { styleOf } from "../blocks/style.ts";
import { endsSentence, isCaption, isProse, isTableCaption, joinLines, type Line, roughTextOf } from "../lines.ts";
import { isRunningText } from "../order/column-break.ts";
import { gapsAround } from "../order/gutters.ts";
import { countHeadLines, MAX_HEAD_LINES } from "./heads.ts";
import { isLargeTitle } from "./last-row.ts";
import { cellsOf, hasAmount, MAX_CELL_LINES } from "./line-cells.ts";
import { type PaintedTable, takeInTitles } from "./painted-tables.ts";

/** In body font sizes. */
const MIN_RULE_WIDTH = 8;
const CAPTION_REACH = 4;
const ROW_HEIGHT = 2;
const MAX_BLANK = 2.8;
const INTERLUDE_GAP = 0.75;
const MAX_INDENT = 3;

type Band = Rect & { kind: "cells" | "label" | "other" };

/** Areas that are marked out as a table. Their lines are read across, whatever they hold. */
export function findTies(level: Rect[], painted: PaintedTable[], spans: Line[], size: number): Rect[] {
  if (level.length < 2 && painted.length === 0) return [];
  const text = new RectIndex(spans);
  const ruled = findRuledTies(level, text, size).map((tie) => takeInTitles(tie, painted));
  const isNew = (table: Rect): boolean => !ruled.some((tie) => sharedArea(tie, table) > 0);
  const hasNeighbour = (table: PaintedTable): boolean => {
    const isBeside = (other: Rect): boolean => overlapX(other, table) < 0;
    return (
      painted.some((other) => isBeside(other) && overlapY(other, table) > heightOf(table) / 3) ||
      (table.hasAmounts && isRunningText(text.near({ ...table, left: -Infinity, right: Infinity }).filter(isBeside)))
    );
  };
  const others = painted.filter((table) => table.isWordy || ((table.hasTitles || hasNeighbour(table)) && isNew(table)));
  return mergeTies([...ruled, ...others.map((table) => takeInHead(table, text, size))]);
}

/** Between level rules of one length. */
function findRuledTies(level: Rect[], text: RectIndex<Line>, size: number): Rect[] {
  const long = level.filter((rule) => widthOf(rule) > MIN_RULE_WIDTH * size);
  const stacks = cluster(long, ({ left }) => left, size).flatMap((rules) => cluster(rules, ({ right }) => right, size));
  return stacks.flatMap((stack) => {
    stack.sort((a, b) => a.top - b.top);
    const bands = stack.slice(1).flatMap((rule, at) => toBands(boundsOf([stack[at]!, rule]), text, size));
    return splitBefore(bands, (band, previous) => band.kind === "other" || previous.kind === "other").flatMap((run) => {
      const cells = run.filter(({ kind }) => kind === "cells");
      const isCaptioned = (area: Rect): boolean =>
        text
          .near({ ...area, top: area.top - CAPTION_REACH * size, bottom: area.bottom + CAPTION_REACH * size })
          .some(isTableCaption);
      return cells.length >= 2 || (cells.length === 1 && isCaptioned(cells[0]!))
        ? [takeInHead(boundsOf(cells), text, size)]
        : [];
    });
  });
}

/** Ties that overlap mark one table. */
const mergeTies = (ties: Rect[]): Rect[] =>
  clusterIntervals(
    ties,
    ({ top }) => top,
    ({ bottom }) => bottom,
  )
    .flatMap((level) =>
      clusterIntervals(
        level,
        ({ left }) => left,
        ({ right }) => right,
      ),
    )
    .map(boundsOf);

/** A header often stands over the first rule. */
function takeInHead(tie: Rect, text: RectIndex<Line>, size: number): Rect {
  const linesIn = (top: number, bottom: number): Line[] => {
    const area = { ...tie, top, bottom };
    return joinLines(text.near(area).filter((span) => middleY(span) > top && middleY(span) < bottom));
  };
  const above = linesIn(tie.top - 1.5 * MAX_HEAD_LINES * size, tie.top);
  const count = countHeadLines(above, linesIn(tie.top, Math.min(tie.bottom, tie.top + 20 * size)));
  return count > 0 ? { ...tie, top: above.at(-count)!.top } : tie;
}

function toBands(rect: Rect, text: RectIndex<Line>, size: number): Band[] {
  const spans = text.near(rect).filter((span) => holdsMiddle({ ...rect, left: -Infinity, right: Infinity }, span));
  const kind = kindOf(rect, spans, size);
  const interlude = kind === "other" ? undefined : findInterlude(joinLines(spans), rect, size);
  if (!interlude) return [{ ...rect, kind }];
  const [upper, above] = [{ ...rect, bottom: interlude.top }, spans.filter((span) => middleY(span) < interlude.top)];
  const rest: Band = { ...rect, top: interlude.top, kind: "other" };
  return above.length > 0 ? [{ ...upper, kind: kindOf(upper, above, size) }, rest] : [rest];
}

/** The heading, list or text that stands between two tables of one width. Amounts follow the label of a section. */
function findInterlude(lines: Line[], rect: Rect, size: number): Line | undefined {
  const isTitle = (line: Line): boolean =>
    isLargeTitle(line, size) || (styleOf(line).isBold && line.left < rect.left + 0.1 * size);
  return lines.find(
    (line, at) =>
      line.top - (lines[at - 1]?.bottom ?? rect.top) > INTERLUDE_GAP * size &&
      line.left < rect.left + MAX_INDENT * size &&
      cellsOf(line).length === 1 &&
      (isTitle(line) || (isProse(line) && (startsWithMarker(line) || endsSentence(line)))) &&
      !lines
        .slice(at)
        .filter((next) => cellsOf(next).length > 1)
        .slice(0, 1)
        .some(hasAmount),
  );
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
