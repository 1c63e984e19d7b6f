import { cluster, clusterIntervals, sumOf } from "../core/collections.ts";
import { looksAlike, WHITE } from "../core/color.ts";
import type { Shape } from "../core/content.ts";
import { boundsOf, heightOf, middleX, middleY, type Rect, touches, widthOf } from "../core/geometry.ts";
import { RectIndex } from "../core/rect-index.ts";
import type { Line } from "./lines.ts";

/** In points: strokes this close are one line, as in a double rule or a dashed one. */
export const RULE_SNAP = 2.5;
/** In points. */
const MIN_RULE_LENGTH = 5;
/** In points. */
const DOT = { side: 2.4, drift: 0.05 };
/** A page with more is a drawing, not a table. */
const MAX_STROKES = 20_000;
/** In points: around the text of a cell. */
const PADDING = 10;
const MIN_EDGE_SHARE = 0.8;
const TYPED_RULE = /^(?:[-=─]{8,}|—{5,})$/;

/** A line with no thickness. */
export interface Rule extends Rect {
  /** It is only the edge of a shaded area. */
  isEdge: boolean;
}

export interface Rules {
  level: Rule[];
  upright: Rule[];
}

export function findRules(shapes: Shape[]): Rules {
  const strokes = shapes.filter((shape) => shape.kind === "rule" || isDot(shape));
  if (strokes.length > MAX_STROKES) return { level: [], upright: [] };
  const areas = shapes.filter(({ kind }) => kind === "box");
  const shaded = new RectIndex(areas);
  const isOnShade = (rule: Rect): boolean => {
    const [x, y] = [middleX(rule), middleY(rule)];
    return shaded.near({ left: x, top: y, right: x, bottom: y }, RULE_SNAP).length > 0;
  };
  const visible = strokes.filter((rule) => !looksAlike(rule.fill ?? 0, WHITE) || isOnShade(rule));
  const {
    dots = [],
    wide = [],
    tall = [],
  } = Object.groupBy(visible, (rule) => (isDot(rule) ? "dots" : widthOf(rule) >= heightOf(rule) ? "wide" : "tall"));
  const asLevel = (rule: Rect): Rule => ruleAt(middleY(rule), rule.left, rule.right, false);
  // Upright rules are held on their side, so that one function merges both kinds.
  const asUpright = (rule: Rect): Rule => ruleAt(middleX(rule), rule.top, rule.bottom, false);
  const level = [...wide.map(asLevel), ...mergeLevel(dots.map(asLevel), DOT.drift)];
  const upright = [...tall.map(asUpright), ...mergeLevel(dots.map(asUpright), DOT.drift)];
  for (const { left, top, right, bottom } of areas) {
    level.push(ruleAt(top, left, right, true), ruleAt(bottom, left, right, true));
    upright.push(ruleAt(left, top, bottom, true), ruleAt(right, top, bottom, true));
  }
  return { level: mergeLevel(level), upright: mergeLevel(upright).map(transpose) };
}

/** It has no direction of its own, and is part of a rule only in a row of others. */
const isDot = (shape: Rect): boolean => widthOf(shape) < DOT.side && heightOf(shape) < DOT.side;

const ruleAt = (y: number, left: number, right: number, isEdge: boolean): Rule => ({
  left,
  top: y,
  right,
  bottom: y,
  isEdge,
});

/** The rules without the edges of a table's few shaded cells or highlighted words, which would part it wrongly. */
export function dropPatches({ level, upright }: Rules, table: Rect): Rules {
  const isWhole = (rule: Rule, length: (rect: Rect) => number): boolean =>
    !rule.isEdge || !touches(table, rule, PADDING) || length(rule) >= MIN_EDGE_SHARE * length(table);
  return {
    level: level.filter((rule) => isWhole(rule, widthOf)),
    upright: upright.filter((rule) => isWhole(rule, heightOf)),
  };
}

/** Typed tables are ruled with rows of dashes. This takes those out of `spans`, as the rules that they stand for. */
export function takeTypedRules(spans: Set<Line>): Shape[] {
  const typed = [...spans].filter(({ words }) => words.length === 1 && TYPED_RULE.test(words[0]!.text));
  for (const span of typed) spans.delete(span);
  return typed.map(({ left, right, ...span }) => {
    const y = (span.top + span.bottom) / 2;
    return { left, top: y, right, bottom: y, kind: "rule", fill: 0, order: 0 };
  });
}

const transpose = ({ left, top, right, bottom, isEdge }: Rule): Rule => ({
  left: top,
  top: left,
  right: bottom,
  bottom: right,
  isEdge,
});

function mergeLevel(rules: Rule[], drift = RULE_SNAP): Rule[] {
  return cluster(rules, ({ top }) => top, drift)
    .flatMap((row) =>
      clusterIntervals(
        row,
        ({ left }) => left,
        ({ right }) => right,
        RULE_SNAP,
      ),
    )
    .map((pieces) => {
      const { left, right } = boundsOf(pieces);
      const y = sumOf(pieces, ({ top }) => top) / pieces.length;
      const stroked = sumOf(pieces, (piece) => (piece.isEdge ? 0 : widthOf(piece)));
      return ruleAt(y, left, right, stroked < (right - left) / 2);
    })
    .filter((rule) => widthOf(rule) >= MIN_RULE_LENGTH);
}

/** The rules that reach into a region. Stripes leave short upright edges that part no columns, so those are left out. */
export const rulesWithin = ({ level, upright }: Rules, region: Rect): Rules => {
  const isInside = (rule: Rect): boolean =>
    rule.right > region.left && rule.left < region.right && rule.bottom > region.top && rule.top < region.bottom;
  return { level: level.filter(isInside), upright: upright.filter((rule) => !rule.isEdge && isInside(rule)) };
};
