import { looksAlike, WHITE } from "../core/color.ts";
import type { Shape } from "../core/content.ts";
import { boundsOf, heightOf, intersect, type Rect, widthOf } from "../core/geometry.ts";
import { CLEAR, colorOf, PATTERNED } from "./color.ts";
import type { Engine } from "./engine.ts";
import { boundsOfObject, type Matrix, matrixOf, strokeWidthOf } from "./matrix.ts";
import { OBJECT_TYPE, type PageObject } from "./objects.ts";

export const SEGMENT = { line: 0, curve: 1, move: 2 };
/** In points: a filled rectangle or picture this thin is a line. */
const MAX_RULE_THICKNESS = 3;
/** In points: how far from level or upright a line may end. */
const MAX_DRIFT = 0.6;
const MAX_SLOPE = 0.1;
/** In points: the largest rounding that leaves a corner a corner. */
const MAX_CORNER = 12;
const MAX_PATH_POINTS = 20_000;
/** A corner is up to four curves of three points. */
const POINTS_IN_FOUR_CORNERS = 48;

interface Point {
  x: number;
  y: number;
  isCurve: boolean;
}

type AddShape = (kind: Shape["kind"], rect: Rect, fill: number | undefined) => void;

/** Adds the shapes that one path, picture or shading paints. */
export function readShapes(engine: Engine, object: PageObject, order: number, shapes: Shape[]): void {
  const add: AddShape = (kind, rect, fill) => {
    const { left, top, right, bottom } = intersect(rect, object.clip);
    if (right >= left && bottom >= top) shapes.push({ left, top, right, bottom, kind, fill, order });
  };
  if (object.type === OBJECT_TYPE.path) readPath(engine, object, add);
  else {
    const bounds = boundsOfObject(engine, object.handle, object.outer);
    add(object.type === OBJECT_TYPE.shading ? "drawing" : isThin(bounds) ? "rule" : "picture", bounds, PATTERNED);
  }
}

function readPath(engine: Engine, object: PageObject, add: AddShape): void {
  const { api, scratch } = engine;
  const { handle } = object;
  api.FPDFPath_GetDrawMode(handle, scratch, scratch + 4);
  const [isFilled, isStroked] = [engine.int(scratch) !== 0, engine.int(scratch + 4) !== 0];
  const fillColor = isFilled ? colorOf(engine, handle, api.FPDFPageObj_GetFillColor) : CLEAR;
  const strokeColor = isStroked ? colorOf(engine, handle, api.FPDFPageObj_GetStrokeColor) : CLEAR;
  const fill = fillColor === CLEAR ? undefined : fillColor;
  const hasOutline =
    strokeColor !== CLEAR && !(looksAlike(strokeColor, WHITE) && fill !== undefined && looksAlike(fill, WHITE));
  if (fill === undefined && !hasOutline) return;

  const count = api.FPDFPath_CountSegments(handle);
  const matrix = matrixOf(engine, handle, object.outer);
  const outlines = count <= MAX_PATH_POINTS ? readStraightOutlines(engine, handle, count, matrix) : undefined;
  if (!outlines) add("drawing", boundsOfObject(engine, handle, object.outer), fill);
  for (const points of outlines ?? []) {
    if (fill !== undefined && points.length > 2) {
      const rect = boundsOf(points.map(({ x, y }) => ({ left: x, top: y, right: x, bottom: y })));
      const isRule = isThin(rect);
      add(isRule ? "rule" : "box", rect, fill);
      if (isRule) continue;
    }
    if (!hasOutline) continue;
    const thickness = strokeWidthOf(engine, handle, matrix);
    for (let index = 1; index < points.length; index++) {
      const side = sideBetween(points[index - 1]!, points[index]!, thickness);
      if (side) add(thickness > 2 * MAX_RULE_THICKNESS ? "box" : "rule", side, strokeColor);
    }
  }
}

const isThin = (rect: Rect): boolean => Math.min(widthOf(rect), heightOf(rect)) <= MAX_RULE_THICKNESS;

/** The short steps of a plotted curve drift little too, but much for their length. */
const isStraightStep = (width: number, height: number): boolean =>
  Math.min(width, height) <= Math.min(MAX_DRIFT, MAX_SLOPE * Math.max(width, height));

function sideBetween(from: Point, to: Point, thickness: number): Rect | undefined {
  const [width, height] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  if (to.isCurve || Math.min(width, height) > MAX_DRIFT || width + height === 0) return undefined;
  const [padX, padY] = width > height ? [0, thickness / 2] : [thickness / 2, 0];
  const [left, top] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
  return { left: left - padX, top: top - padY, right: left + width + padX, bottom: top + height + padY };
}

/** The subpaths of a path made of level and upright lines, with rounded or mitred corners at most. */
function readStraightOutlines(engine: Engine, path: number, count: number, matrix: Matrix): Point[][] | undefined {
  const { api, scratch } = engine;
  const outlines: Point[][] = [];
  let points: Point[] = [];
  let straight = 0;
  let bent = 0;
  let curves = 0;
  for (let index = 0; index < count; index++) {
    const segment = api.FPDFPath_GetPathSegment(path, index);
    const type = api.FPDFPathSegment_GetType(segment);
    api.FPDFPathSegment_GetPoint(segment, scratch, scratch + 4);
    const x = matrix.a * engine.float(0) + matrix.c * engine.float(1) + matrix.e;
    const y = matrix.b * engine.float(0) + matrix.d * engine.float(1) + matrix.f;
    const previous = points.at(-1);
    if (type === SEGMENT.move || !previous) {
      points = [];
      outlines.push(points);
      curves = 0;
    } else {
      const [width, height] = [Math.abs(x - previous.x), Math.abs(y - previous.y)];
      const isStraight = type === SEGMENT.line && isStraightStep(width, height);
      if (isStraight) straight += width + height;
      else bent += width + height;
      if (type === SEGMENT.curve) curves++;
      if (!isStraight && (Math.max(width, height) > MAX_CORNER || curves > POINTS_IN_FOUR_CORNERS)) return undefined;
    }
    points.push({ x, y, isCurve: type === SEGMENT.curve });
  }
  return bent * 2 > straight ? undefined : outlines;
}
