import type { Shape } from "../core/content.ts";
import { heightOf, middleY, widthOf } from "../core/geometry.ts";
import { RectIndex } from "../core/rect-index.ts";
import type { Line } from "./lines.ts";

/** In font sizes. */
const SIDE = { least: 0.15, most: 0.55 };
const REACH = 2.2;
/** In points. */
const MAX_SIDE = 12;
/** A page with more dots is a plot. */
const MAX_DOTS = 200;

const isDot = (shape: Shape): boolean =>
  shape.kind !== "picture" &&
  widthOf(shape) < MAX_SIDE &&
  Math.abs(widthOf(shape) - heightOf(shape)) < 0.2 * widthOf(shape);

/** Browsers draw a list's bullets as shapes. This marks the words that follow one, and returns the other shapes. */
export function markDrawnBullets(spans: Line[], shapes: Shape[]): Shape[] {
  const dots = shapes.filter(isDot);
  if (dots.length === 0 || dots.length > MAX_DOTS) return shapes;
  const bullets = new Set<Shape>();
  const index = new RectIndex(dots);
  for (const { left, baseline, size, words } of spans) {
    const before = {
      left: left - REACH * size,
      top: baseline - 0.55 * size,
      right: left,
      bottom: baseline - 0.1 * size,
    };
    const isBullet = (dot: Shape): boolean =>
      dot.right < left &&
      middleY(dot) > before.top &&
      middleY(dot) < before.bottom &&
      widthOf(dot) > SIDE.least * size &&
      widthOf(dot) < SIDE.most * size;
    const near = index.near(before);
    if (near.length === 0 || near.length > 2 || !near.every(isBullet)) continue;
    words[0]!.hasBullet = true;
    for (const dot of near) bullets.add(dot);
  }
  return shapes.filter((shape) => !bullets.has(shape));
}
