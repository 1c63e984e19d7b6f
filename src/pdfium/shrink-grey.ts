import type { Size } from "../core/geometry.ts";
import type { Pixels } from "../core/raster.ts";
import type { Bitmap } from "./bitmap.ts";

/** Adds the darkness of one line's pixels, from 0 to 255 each, to the columns that they fall in. */
type LineReader = (words: Int32Array, start: number, end: number, columnOf: Int32Array, darkness: Int32Array) => void;

export const shrinkGrey = (bitmap: Bitmap, size: Size): Pixels => shrink(bitmap, size, 8, addDarkBytes);

/** For a bitmap of one bit a pixel, in which this bit is black. */
export const shrinkBilevel = (bitmap: Bitmap, size: Size, blackBit: number): Pixels =>
  shrink(bitmap, size, 1, blackBit ? addSetBits : addClearBits);

/**
 * Averages squares of pixels, by the largest whole factor that leaves at least about `size`.
 * Done here because copying a whole scan out of the WASM heap costs more than this does.
 */
function shrink(bitmap: Bitmap, size: Size, bits: number, addLine: LineReader): Pixels {
  const { bytes, stride } = bitmap;
  const factorFor = (from: number, to: number): number => Math.max(1, Math.floor(from / to + 0.25));
  const across = factorFor(bitmap.width, size.width);
  const down = factorFor(bitmap.height, size.height);
  const width = Math.floor(bitmap.width / across);
  const height = Math.floor(bitmap.height / down);
  const data = new Uint8Array(width * height);

  const words = new Int32Array(bytes.buffer, bytes.byteOffset, (stride >> 2) * bitmap.height);
  // Columns past the last whole square add up in a spare slot.
  const columnOf = new Int32Array((8 * stride) / bits).map((_, x) => Math.min(width, x / across));
  const darkness = new Int32Array(width + 1);
  const scale = 1 / (across * down);
  for (let row = 0; row < height; row++) {
    for (let line = row * down; line < (row + 1) * down; line++)
      addLine(words, line * (stride >> 2), (line + 1) * (stride >> 2), columnOf, darkness);
    writeRow(data.subarray(row * width, (row + 1) * width), darkness, scale);
    darkness.fill(0);
  }
  return { data, width, height, channels: 1 };
}

function writeRow(row: Uint8Array, darkness: Int32Array, scale: number): void {
  for (let column = 0; column < row.length; column++) row[column] = (255.5 - darkness[column]! * scale) | 0;
}

/** Most of a line is white and adds nothing, so it is passed over sixteen pixels at a time. */
const addDarkBytes: LineReader = (words, start, end, columnOf, darkness) => {
  for (let at = start; at < end; at++) {
    while (at + 4 < end && (words[at]! & words[at + 1]! & words[at + 2]! & words[at + 3]!) === -1) at += 4;
    const dark = ~words[at]!;
    if (dark === 0) continue;
    const x = (at - start) << 2;
    darkness[columnOf[x]!]! += dark & 0xff;
    darkness[columnOf[x + 1]!]! += (dark >>> 8) & 0xff;
    darkness[columnOf[x + 2]!]! += (dark >>> 16) & 0xff;
    darkness[columnOf[x + 3]!]! += dark >>> 24;
  }
};

/** Visits only the bits that differ from the paper's. */
const bitReader =
  (paper: number): LineReader =>
  (words, start, end, columnOf, darkness) => {
    for (let at = start; at < end; at++) {
      for (let ink = words[at]! ^ paper; ink !== 0; ink &= ink - 1) {
        // In each byte, the highest bit is the leftmost pixel.
        const x = ((at - start) << 5) + ((31 - Math.clz32(ink & -ink)) ^ 7);
        darkness[columnOf[x]!]! += 255;
      }
    }
  };
const [addSetBits, addClearBits] = [bitReader(0), bitReader(-1)];
