import sharp, { type Region } from "sharp";
import Tesseract from "tesseract.js";
import { sumOf } from "../core/collections.ts";
import { startAround } from "../core/geometry.ts";
import type { Pixels } from "../core/raster.ts";
import type { Engine } from "./ocr-pool.ts";
import { linesOf, writeReading } from "./ocr-text.ts";

export interface Reading {
  text: string;
  /** Of 100. */
  confidence: number;
  /** Most lines run down the image. */
  isSideways: boolean;
  /** The place of the word halfway through the text. */
  middle?: Tesseract.Bbox;
}

/** What is done to the pixels before they are read. */
interface Pose {
  turn?: number;
  shrink?: number;
  part?: Region;
}

/** Upside-down text reads with a confidence of about 35, and a clean page with 90. */
const SURE = 75;
/** With fewer characters, the letters may be so large that Tesseract takes them for a picture. */
const FEW_CHARS = 200;
const SHRINK = 4;
/** A square of this side holds enough lines to show which way is up. */
const SAMPLE_SIDE = 1000;
const SETTINGS = {
  tessedit_pageseg_mode: Tesseract.PSM.AUTO,
  // Sauvola's local threshold. The default takes a shaded row for a picture, and drops its text.
  thresholding_method: "2",
  user_defined_dpi: "300",
};

/** Reads a page whichever way it was scanned. Tesseract's own detector needs a model that is not packaged. */
export async function readUpright(engine: Engine, pixels: Pixels): Promise<Reading> {
  await engine.setParameters(SETTINGS);
  const first = await read(engine, pixels, {});
  if (isSure(first)) return first;
  let best = { reading: first, pose: {} as Pose };
  for (const pose of posesAfter(first, pixels)) {
    const reading = await read(engine, pixels, pose);
    if (score(reading) > score(best.reading)) best = { reading, pose };
    if (isSure(reading)) break;
  }
  if (!best.pose.part) return best.reading;
  const whole = await read(engine, pixels, { turn: best.pose.turn });
  return score(whole) > score(first) ? whole : first;
}

/** What to try when a page did not read well as it lies, likeliest first. */
function posesAfter({ text, confidence, isSideways, middle }: Reading, pixels: Pixels): Pose[] {
  if (!middle) return [{ shrink: SHRINK }];
  // Tesseract reads lines that run downwards, but puts their columns in the wrong order.
  const turns = !isSideways ? [180, 90, 270] : confidence >= SURE ? [270, 90] : [90, 270];
  if (text.length < FEW_CHARS) return [...turns.map((turn) => ({ turn })), { shrink: SHRINK }];
  return turns.map((turn) => ({ turn, part: sampleAround(middle, pixels) }));
}

const isSure = ({ confidence, isSideways }: Reading): boolean => confidence >= SURE && !isSideways;
const score = ({ confidence, isSideways }: Reading): number => (isSideways ? 0.7 * confidence : confidence);

function sampleAround({ x0, y0 }: Tesseract.Bbox, pixels: Pixels): Region {
  const [width, height] = [Math.min(SAMPLE_SIDE, pixels.width), Math.min(SAMPLE_SIDE, pixels.height)];
  const left = Math.round(startAround(x0, width, pixels.width));
  return { left, top: Math.round(startAround(y0, height, pixels.height)), width, height };
}

async function read(engine: Engine, pixels: Pixels, { turn = 0, shrink = 1, part }: Pose): Promise<Reading> {
  const { width, height, channels } = pixels;
  const region = part ?? { left: 0, top: 0, width, height };
  const image = await sharp(pixels.data, { raw: { width, height, channels } })
    .extract(region)
    .resize(Math.ceil(region.width / shrink))
    .rotate(turn)
    .toColourspace("b-w")
    .png({ compressionLevel: 1 })
    .toBuffer();
  const { data } = await engine.recognize(image, { rotateAuto: true }, { text: true, blocks: true });
  const blocks = data.blocks ?? [];
  const lines = blocks.flatMap(linesOf);
  const words = lines.flatMap((line) => line.words);
  const lean = sumOf(lines, ({ bbox, text }) => Math.sign(bbox.y1 - bbox.y0 - (bbox.x1 - bbox.x0)) * text.length);
  return {
    text: writeReading(blocks),
    confidence: lines.length > 0 ? data.confidence : 0,
    isSideways: lean > 0,
    middle: words[words.length >> 1]?.bbox,
  };
}
