import type { Rect, Size } from "../core/geometry.ts";
import type { Engine } from "./engine.ts";

/** PDF's affine matrix: x' = ax + cy + e, and y' = bx + dy + f. */
export interface Matrix {
  a: number;
  b: number;
  c: number;
  d: number;
  e: number;
  f: number;
}

/** An object's own matrix, followed by `outer`. */
export function matrixOf(engine: Engine, object: number, outer: Matrix): Matrix {
  engine.api.FPDFPageObj_GetMatrix(object, engine.scratch);
  const a = engine.float(0);
  const b = engine.float(1);
  const c = engine.float(2);
  const d = engine.float(3);
  const e = engine.float(4);
  const f = engine.float(5);
  return {
    a: a * outer.a + b * outer.c,
    b: a * outer.b + b * outer.d,
    c: c * outer.a + d * outer.c,
    d: c * outer.b + d * outer.d,
    e: e * outer.a + f * outer.c + outer.e,
    f: e * outer.b + f * outer.d + outer.f,
  };
}

/** The upright bounds of the rectangle with these two corners, once transformed. */
export function transformRect({ a, b, c, d, e, f }: Matrix, x0: number, y0: number, x1: number, y1: number): Rect {
  return {
    left: e + Math.min(a * x0, a * x1) + Math.min(c * y0, c * y1),
    top: f + Math.min(b * x0, b * x1) + Math.min(d * y0, d * y1),
    right: e + Math.max(a * x0, a * x1) + Math.max(c * y0, c * y1),
    bottom: f + Math.max(b * x0, b * x1) + Math.max(d * y0, d * y1),
  };
}

/** How many pixels the sides of a picture touch. At just that size it is not resized again, which would blur it. */
export function pixelsCoveredBy({ a, b, c, d, e, f }: Matrix): Size {
  const touched = (from: number, step: number): number => {
    const to = Math.fround(from + step);
    return Math.ceil(Math.max(from, to)) - Math.floor(Math.min(from, to));
  };
  const isAskew = Math.min(Math.abs(a), Math.abs(b)) >= 0.5 || Math.min(Math.abs(c), Math.abs(d)) >= 0.5;
  const side = (dx: number, dy: number): number =>
    Math.max(1, isAskew ? Math.ceil(Math.hypot(dx, dy)) : Math.max(touched(e, dx), touched(f, dy)));
  return { width: side(a, b), height: side(c, d) };
}

/** The rectangle whose two corners the last call wrote to the scratch space. */
export const scratchRect = (engine: Engine, matrix: Matrix): Rect =>
  transformRect(matrix, engine.float(0), engine.float(1), engine.float(2), engine.float(3));

/** In points, for a path with this matrix. */
export function strokeWidthOf(engine: Engine, path: number, { a, b, c, d }: Matrix): number {
  engine.api.FPDFPageObj_GetStrokeWidth(path, engine.scratch);
  return engine.float(0) * Math.sqrt(Math.abs(a * d - b * c));
}

export function boundsOfObject(engine: Engine, object: number, outer: Matrix): Rect {
  const { scratch } = engine;
  engine.api.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
  return scratchRect(engine, outer);
}
