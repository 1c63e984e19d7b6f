import { clamp } from "../core/collections.ts";
import type { Pixels } from "../core/raster.ts";
import type { Bitmap } from "./bitmap.ts";

/** Old pixels to a new one, at least 1. */
export interface Factors {
  across: number;
  down: number;
}

/** How a bitmap's values stand for shades of grey, from 0 to 255. */
interface Coding {
  bits: number;
  paper: number;
  ink: number;
  /** Adds the ink of a line, of which this share falls in the row. */
  addLine(words: Int32Array, start: number, end: number, row: InkedRow, share: number): void;
}

/** Ink and shares are counted in these parts of a pixel. */
const WHOLE = 256;
/** Rounding error must not add a pixel. */
const SLACK = 1e-6;
/** Odd, so that the samples fall in different columns. */
const PAPER_SAMPLES = 255;

export const shrinkGrey = (bitmap: Bitmap, factors: Factors): Pixels =>
  shrink(bitmap, factors, { bits: 8, paper: 255, ink: 0, addLine: addDarkBytes });

/** For a bitmap of one bit a pixel, whose 0 and 1 have these colours. Nothing, unless both are grey. */
export function shrinkBilevel(bitmap: Bitmap, factors: Factors, colors: number[]): Pixels | undefined {
  const shades = colors.filter((color) => color === (color & 0xff) * 0x010101).map((color) => color & 0xff);
  if (shades.length < 2) return undefined;
  const bit = commonerBitOf(bitmap);
  return shrink(bitmap, factors, { bits: 1, paper: shades[bit]!, ink: shades[1 - bit]!, addLine: BIT_READERS[bit]! });
}

function commonerBitOf({ bytes }: Bitmap): number {
  let set = 0;
  for (let sample = 0; sample < PAPER_SAMPLES; sample++)
    set += bytes[Math.floor((bytes.length * sample) / PAPER_SAMPLES)]! >> 7;
  return Number(2 * set > PAPER_SAMPLES);
}

/** Gives each new pixel the mean of the area that it covers. Past the bitmap's edge lies paper. */
function shrink(bitmap: Bitmap, { across, down }: Factors, { bits, paper, ink, addLine }: Coding): Pixels {
  const { bytes, stride } = bitmap;
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, (stride >> 2) * bitmap.height);
  const [width, height] = [Math.ceil(bitmap.width / across - SLACK), Math.ceil(bitmap.height / down - SLACK)];
  const data = new Uint8Array(width * height).fill(paper);
  const row = new InkedRow(bitmap.width, (8 * stride) / bits, width, across);
  const scale = (ink - paper) / (across * down);
  for (let y = 0; y < height; y++) {
    const [top, bottom] = [y * down, Math.min((y + 1) * down, bitmap.height)];
    for (let line = Math.floor(top); line < bottom; line++) {
      const share = Math.min(line + 1, bottom) - Math.max(line, top);
      addLine(words, line * (stride >> 2), (line + 1) * (stride >> 2), row, Math.round(share * WHOLE));
    }
    row.moveTo(data.subarray(y * width, (y + 1) * width), scale);
  }
  return { data, width, height, channels: 1 };
}

/** The ink that falls in each pixel of one new row. */
class InkedRow {
  private readonly sums: Int32Array;
  /** For each old pixel, the first column that it falls in, and the share of it that falls in the next. */
  private readonly columns: Int32Array;
  private readonly spills: Int32Array;

  constructor(from: number, padded: number, to: number, across: number) {
    this.sums = new Int32Array(to + 2);
    // The padding at the end of a line adds up in a spare column.
    this.columns = new Int32Array(padded).fill(to);
    this.spills = new Int32Array(padded);
    for (let x = 0; x < from; x++) {
      const column = Math.floor(x / across);
      this.columns[x] = column;
      this.spills[x] = Math.max(0, Math.round((x + 1 - (column + 1) * across) * WHOLE));
    }
  }

  add(x: number, ink: number): void {
    const column = this.columns[x]!;
    const spilt = (ink * this.spills[x]!) >> 8;
    this.sums[column]! += ink - spilt;
    this.sums[column + 1]! += spilt;
  }

  /** Adds the ink to a row of paper, and starts afresh. */
  moveTo(shades: Uint8Array, scale: number): void {
    const { sums } = this;
    const shadeOfInk = scale / WHOLE;
    for (let x = 0; x < shades.length; x++) {
      if (sums[x] !== 0) shades[x] = clamp((shades[x]! + 0.5 + sums[x]! * shadeOfInk) | 0, 0, 255);
    }
    sums.fill(0);
  }
}

/** Most of a line is white and adds nothing, so it is passed over sixteen pixels at a time. */
const addDarkBytes: Coding["addLine"] = (words, start, end, row, share) => {
  for (let at = start; at < end; at++) {
    while (at + 4 < end && (words[at]! & words[at + 1]! & words[at + 2]! & words[at + 3]!) === -1) at += 4;
    for (let dark = ~words[at]!, x = (at - start) << 2; dark !== 0; dark >>>= 8, x++)
      row.add(x, ((dark & 0xff) * 257 * share + 0x8000) >> 16);
  }
};

/** Visits only the bits that differ from the paper's. */
const bitReader =
  (paper: number): Coding["addLine"] =>
  (words, start, end, row, share) => {
    for (let at = start; at < end; at++) {
      for (let ink = words[at]! ^ paper; ink !== 0; ink &= ink - 1) {
        // In each byte, the highest bit is the leftmost pixel.
        row.add(((at - start) << 5) + ((31 - Math.clz32(ink & -ink)) ^ 7), share);
      }
    }
  };
/** By the paper's bit. */
const BIT_READERS = [bitReader(0), bitReader(-1)];
