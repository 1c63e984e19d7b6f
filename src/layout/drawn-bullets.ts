import type { Glyphs, Shape } from "../core/content.ts";
import { heightOf, holds, middleY, overlapY, widthOf } from "../core/geometry.ts";
import { RectIndex } from "../core/rect-index.ts";
import type { Word } from "./glyphs/words.ts";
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

/** A small number on a disc, as slides mark the items of a list. */
function isBadge({ words: [number] }: Line, dots: RectIndex<Shape>): boolean {
  return /^\d\d?$/.test(number!.text) && dots.near(number!).some((dot) => holds(dot, number!, 0.2 * number!.size));
}

/** In the size and on the baseline of the text after it, it is not taken for a footnote's mark. */
function writeAsMarker(badge: Line, next: Line | undefined, { texts }: Glyphs): void {
  const [number, text = next?.words[0]] = badge.words as [Word, Word?];
  if (!text || text.size <= number.size || overlapY(text, number) < number.size / 2) return;
  if (text.left < number.right || text.left - number.right > REACH * text.size) return;
  texts[number.to - 1] += ".";
  const setting = { size: text.size, baseline: text.baseline };
  Object.assign(number, setting, { text: `${number.text}.` });
  Object.assign(badge, setting, { roughText: undefined });
}

/** Browsers draw a list's bullets as shapes. This marks the words that follow one, and returns the other shapes. */
export function markDrawnBullets(spans: Line[], shapes: Shape[], glyphs: Glyphs): Shape[] {
  const dots = shapes.filter(isDot);
  if (dots.length === 0 || dots.length > MAX_DOTS) return shapes;
  const bullets = new Set<Shape>();
  const index = new RectIndex(dots);
  for (const [at, span] of spans.entries()) if (isBadge(span, index)) writeAsMarker(span, spans[at + 1], glyphs);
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
