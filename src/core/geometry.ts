import { clamp } from "./collections.ts";

/** `[left, top, right, bottom]`, 0 to 1, from the top left of the page as a viewer shows it. */
export type Box = [left: number, top: number, right: number, bottom: number];

export const WHOLE_PAGE: Box = [0, 0, 1, 1];

export interface Size {
  width: number;
  height: number;
}

/** An upright rectangle in points, with y growing downwards. */
export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const widthOf = (rect: Rect): number => rect.right - rect.left;
export const heightOf = (rect: Rect): number => rect.bottom - rect.top;
export const areaOf = (rect: Rect): number => Math.max(0, widthOf(rect)) * Math.max(0, heightOf(rect));
export const middleX = (rect: Rect): number => (rect.left + rect.right) / 2;
export const middleY = (rect: Rect): number => (rect.top + rect.bottom) / 2;

/** The shared width; when negative, the gap between the two. */
export const overlapX = (a: Rect, b: Rect): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);
/** The shared height; when negative, the gap between the two. */
export const overlapY = (a: Rect, b: Rect): number => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
export const sharedArea = (a: Rect, b: Rect): number => Math.max(0, overlapX(a, b)) * Math.max(0, overlapY(a, b));
export const touches = (a: Rect, b: Rect, slack = 0): boolean =>
  a.top <= b.bottom + slack && b.top <= a.bottom + slack && a.left <= b.right + slack && b.left <= a.right + slack;

/** Their left edges, their right edges or their middles agree. */
export const linesUp = (a: Rect, b: Rect, slack: number): boolean =>
  Math.min(Math.abs(a.left - b.left), Math.abs(a.right - b.right), Math.abs(middleX(a) - middleX(b))) < slack;

export const holdsPoint = (rect: Rect, x: number, y: number): boolean =>
  x >= rect.left && x <= rect.right && y >= rect.top && y <= rect.bottom;
export const holdsMiddle = (outer: Rect, inner: Rect): boolean => holdsPoint(outer, middleX(inner), middleY(inner));
export const holds = (outer: Rect, inner: Rect, slack = 0): boolean =>
  inner.left >= outer.left - slack &&
  inner.right <= outer.right + slack &&
  inner.top >= outer.top - slack &&
  inner.bottom <= outer.bottom + slack;

export const intersect = (a: Rect, b: Rect): Rect => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

/** Widens `rect` in place to take in `other`. */
export function grow(rect: Rect, other: Rect): void {
  if (other.left < rect.left) rect.left = other.left;
  if (other.top < rect.top) rect.top = other.top;
  if (other.right > rect.right) rect.right = other.right;
  if (other.bottom > rect.bottom) rect.bottom = other.bottom;
}

export function boundsOf(rects: readonly Rect[]): Rect {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const rect of rects) grow(bounds, rect);
  return bounds;
}

/** Where a stretch of this length starts, when it is as nearly centred on `middle` as lies between 0 and `limit`. */
export const startAround = (middle: number, length: number, limit: number): number =>
  clamp(middle - length / 2, 0, limit - length);

export const areaOfBox = ([left, top, right, bottom]: Box): number => (right - left) * (bottom - top);

export const rectOf = ({ width, height }: Size): Rect => ({ left: 0, top: 0, right: width, bottom: height });

const toShare = (value: number, whole: number): number => Math.round(clamp(value / whole, 0, 1) * 1e4) / 1e4;

export const toBox = (rect: Rect, { width, height }: Size): Box => [
  toShare(rect.left, width),
  toShare(rect.top, height),
  toShare(rect.right, width),
  toShare(rect.bottom, height),
];

export const fromBox = ([left, top, right, bottom]: Box, { width, height }: Size): Rect => ({
  left: left * width,
  top: top * height,
  right: right * width,
  bottom: bottom * height,
});

/** Maps a box given within `region`, such as an image of part of a page, back to the page. */
export function boxWithin(region: Box, [left, top, right, bottom]: Box): Box {
  const x = (share: number): number => region[0] + share * (region[2] - region[0]);
  const y = (share: number): number => region[1] + share * (region[3] - region[1]);
  return [x(left), y(top), x(right), y(bottom)];
}

/** Quarter turns clockwise of a text's direction: 0 runs right, 1 down, 2 left and 3 up. */
export type Turn = 0 | 1 | 2 | 3;

/** The rectangle as seen by a reader of text with this turn, for whom that text runs left to right. */
export function turnRect({ left, top, right, bottom }: Rect, turn: Turn): Rect {
  if (turn === 0) return { left, top, right, bottom };
  if (turn === 1) return { left: top, top: -right, right: bottom, bottom: -left };
  if (turn === 2) return { left: -right, top: -bottom, right: -left, bottom: -top };
  return { left: -bottom, top: left, right: -top, bottom: right };
}

/** The turn that leads from one reader's view to another's. */
export const turnBetween = (from: Turn, to: Turn): Turn => ((to - from + 4) % 4) as Turn;
