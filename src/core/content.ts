import { type Rect, type Size, type Turn, turnBetween, turnRect } from "./geometry.ts";

/** Stands for a glyph whose character the file does not give. */
export const UNKNOWN_GLYPH = "\ufffd";

/** How far a line's box reaches above and below its baseline, in font sizes. */
export const ASCENT = 0.8;
export const DESCENT = 0.2;
/** In font sizes. Kerning stays under this, and the tightest space is over it. */
export const WORD_GAP = 0.12;

export interface Font {
  /** Several fonts of a file may be parts of one typeface, and share this. */
  name: string;
  bold: boolean;
  italic: boolean;
  monospace: boolean;
}

export const PLAIN_FONT: Font = { name: "", bold: false, italic: false, monospace: false };

/**
 * All glyphs of a page as parallel lists, since an object for each would double the cost of a page.
 * Positions run along the baseline, as seen from the turn of the glyph's run. Text left out is "".
 */
export interface Glyphs {
  texts: string[];
  starts: Float32Array;
  ends: Float32Array;
}

/** Glyphs of one style, painted one after another on one baseline. Its rectangle is as the viewer shows it. */
export interface TextRun extends Rect {
  /** Its glyphs are those from this index up to `to`. */
  from: number;
  to: number;
  turn: Turn;
  /** As seen from `turn`. */
  baseline: number;
  size: number;
  font: Font;
  /** 0xRRGGBB. */
  color: number;
  /** Not painted or under a scan, as an OCR layer is. */
  unseen: boolean;
  /** Set at an angle that is no quarter turn, like a watermark. */
  slanted: boolean;
  /** Where its clip ends. A spreadsheet cuts off text there, right before that of the next cell. */
  cellEnd: number;
  /** How many of its glyphs have no character in the file, so that their codes stand in. */
  guessed: number;
  /** The level of the heading tag that holds it, else 0. */
  headingLevel: number;
  /** The places of its first and last text object in the order of painting. */
  order: number;
  lastOrder: number;
}

export interface Shape extends Rect {
  /** A rule is a level or upright line, a box a filled rectangle, and a drawing any other path. */
  kind: "rule" | "box" | "drawing" | "picture";
  /** 0xRRGGBB, where it is filled with one colour. */
  fill: number | undefined;
  order: number;
}

export interface FormField extends Rect {
  /** What a viewer shows: the text or choice, or `[x]` and `[ ]` for ticks. */
  value: string;
  isTick: boolean;
  /** The field's own description, for when no label stands near it. */
  name: string;
}

export const tickValue = (isTicked: boolean): string => (isTicked ? "[x]" : "[ ]");

export interface Annotation extends Rect {
  kind:
    | "comment"
    | "free text"
    | "highlight"
    | "struck"
    | "insertion"
    | "link"
    | "stamp"
    | "ink"
    | "signature"
    | "file";
  /** The reviewer's words, or a link's URL. */
  text: string;
  /** The stretches of text that it marks. */
  areas: Rect[];
}

/** A page as plain data, in points from the top left of the page as a viewer shows it. */
export interface PageContent extends Size {
  glyphs: Glyphs;
  runs: TextRun[];
  shapes: Shape[];
  fields: FormField[];
  annotations: Annotation[];
  /** The titles of the document's bookmarks, by `titleKey`, with their levels. */
  bookmarkLevels: ReadonlyMap<string, number>;
  /** The page number that the document declares. */
  label: string;
  hasHiddenText: boolean;
  /** An annotation or a field is painted over the page. */
  hasOverlay: boolean;
}

export const titleKey = (title: string): string => title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/** Where a stretch of a run's baseline lies on the page, between two heights given in font sizes. */
export function rectAlong(run: TextRun, start: number, end: number, above = ASCENT, below = DESCENT): Rect {
  const rect = {
    left: start,
    top: run.baseline - above * run.size,
    right: end,
    bottom: run.baseline + below * run.size,
  };
  return run.turn === 0 ? rect : turnRect(rect, turnBetween(run.turn, 0));
}
