import { cluster, clusterIntervals, splitBefore } from "../../core/collections.ts";
import {
  boundsOf,
  heightOf,
  middleY,
  overlapX,
  overlapY,
  type Rect,
  sharedArea,
  widthOf,
} from "../../core/geometry.ts";
import { RectIndex } from "../../core/rect-index.ts";
import { isTableCaption, joinLines, type Line } from "../lines.ts";
import { isRunningText } from "../order/column-break.ts";
import { readBands } from "./bands.ts";
import { countHeadLines, MAX_HEAD_LINES } from "./heads.ts";
import { type PaintedTable, takeInTitles } from "./painted-tables.ts";

/** In body font sizes. */
const MIN_RULE_WIDTH = 8;
const CAPTION_REACH = 4;

/** Areas that are marked out as a table. Their lines are read across, whatever they hold. */
export function findTies(level: Rect[], painted: PaintedTable[], spans: Line[], size: number): Rect[] {
  if (level.length < 2 && painted.length === 0) return [];
  const text = new RectIndex(spans);
  const ruled = findRuledTies(level, text, size).map((tie) => takeInTitles(tie, painted));
  const isNew = (table: Rect): boolean => !ruled.some((tie) => sharedArea(tie, table) > 0);
  // Untied, it would be read across with what stands beside it.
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
    const bands = stack.slice(1).flatMap((rule, at) => readBands(boundsOf([stack[at]!, rule]), text, size));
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
