import { median, sumOf } from "../core/collections.ts";
import { type Rect, rectOf } from "../core/geometry.ts";
import { range } from "../core/ranges.ts";
import type { Pixels } from "../core/raster.ts";

/** Levels away from the paper's at which a pixel is a mark, be it faint pencil. */
const MARK_CONTRAST = 20;
/** Levels away from the paper's at which a pixel is part of a letter's stroke. */
const STROKE_CONTRAST = 64;
/** As bits: a stroke is a mark too. */
const MARK = 1;
const STROKE = 3;
/** Samples taken to find the paper's colour. */
const PAPER_SAMPLES = 499;
/** Lines are measured in upright strips, so that columns and skew do not run them together. */
const STRIPS = 8;
/** A band of ink taller than this share of the page is a picture, and one under two pixels is a rule. */
const MAX_LINE_SHARE = 0.08;
const MIN_LINES = 8;

export interface Ink {
  /** In pixels. All that lies outside is blank paper. */
  rect: Rect;
  /** The height in pixels of a usual line of text, where there are lines. */
  lineHeight: number | undefined;
  /** The pixels that lines of text cover. */
  textArea: number;
}

export function measureInk(pixels: Pixels): Ink {
  const { data, width, height, channels } = pixels;
  const contrast = contrastTable(pixels);
  const rect = { left: width, top: height, right: 0, bottom: 0 };
  const stripWidth = Math.ceil(width / STRIPS);
  const bandTops = new Int32Array(STRIPS).fill(-1);
  const bandHeights: number[] = [];

  for (let y = 0; y < height; y++) {
    const inkIn = (left: number, right: number): number =>
      findInk(data, contrast, (y * width + left) * channels, (y * width + right) * channels);
    let rowInk = 0;
    for (let strip = 0; strip < STRIPS; strip++) {
      const ink = inkIn(strip * stripWidth, Math.min(width, (strip + 1) * stripWidth));
      rowInk |= ink;
      const top = bandTops[strip]!;
      if (ink === STROKE && top < 0) bandTops[strip] = y;
      if (ink === STROKE || top < 0) continue;
      if (y - top > 2 && y - top < MAX_LINE_SHARE * height) bandHeights.push(y - top);
      bandTops[strip] = -1;
    }
    if (!rowInk) continue;
    rect.top = Math.min(rect.top, y);
    rect.bottom = y + 1;
    if (inkIn(0, rect.left)) for (rect.left = 0; !inkIn(rect.left, rect.left + 1);) rect.left++;
    if (inkIn(rect.right, width)) for (rect.right = width; !inkIn(rect.right - 1, rect.right);) rect.right--;
  }
  return {
    rect: rect.right > rect.left ? rect : rectOf(pixels),
    textArea: stripWidth * sumOf(bandHeights, (height) => height),
    lineHeight: bandHeights.length < MIN_LINES ? undefined : middleMean(bandHeights),
  };
}

/** The strongest ink in these bytes, or 0. */
function findInk(data: Uint8Array, contrast: Uint8Array, from: number, to: number): number {
  let ink = 0;
  let at = from;
  for (; at + 4 <= to && ink !== STROKE; at += 4) {
    ink |= contrast[data[at]!]! | contrast[data[at + 1]!]! | contrast[data[at + 2]!]! | contrast[data[at + 3]!]!;
  }
  for (; at < to && ink !== STROKE; at++) ink |= contrast[data[at]!]!;
  return ink;
}

/** The ink that each level stands for. A mark takes the paper's darkest channel lower, or its lightest higher. */
function contrastTable({ data, channels }: Pixels): Uint8Array {
  const step = data.length / channels / PAPER_SAMPLES;
  const paper = range(0, channels - 1).map((channel) =>
    median(range(0, PAPER_SAMPLES - 1).map((index) => data[Math.floor(index * step) * channels + channel]!)),
  );
  const [darkest, lightest] = [Math.min(...paper), Math.max(...paper)];
  return new Uint8Array(256).map((_, level) => {
    const distance = Math.max(darkest - level, level - lightest);
    return distance > STROKE_CONTRAST ? STROKE : distance > MARK_CONTRAST ? MARK : 0;
  });
}

/** The mean of the middle half, which is finer than the median of a few whole numbers. */
function middleMean(values: number[]): number {
  const middle = Float64Array.from(values)
    .sort()
    .subarray(values.length / 4, (3 * values.length) / 4);
  return middle.reduce((sum, value) => sum + value, 0) / middle.length;
}
