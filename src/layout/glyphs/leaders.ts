import { type Glyphs, UNKNOWN_GLYPH } from "../../core/content.ts";

/** What a dot of a leader becomes: a space that is still counted. */
export const LEADER_DOT = "\t";
/** Fewer dots than this are an ellipsis. */
const MIN_DOTS = 5;
/** In font sizes: the widest glyph that may be a dot, and the blank before one that is no full stop. */
const DOT = { width: 0.35, gap: 0.1 };
/** In font sizes, from one dot to the next. An ellipsis has no wide steps. */
const STEP = { wide: 0.8, most: 2.4 };
/** Places in a point. */
const GRID = 4;

/** Turns rows of dots into leaders, as it is told of a page's glyphs one by one. */
export class Leaders {
  private readonly glyphs: Glyphs;
  private dots: number[] = [];
  private count = 0;
  /** The dots of this row that follow a wide step. */
  private wide: number[] = [];
  /** Where the dots of wide leaders stand. */
  private readonly places = new Set<number>();
  /** Dots that touch no letter before them. */
  private readonly loose: number[] = [];

  constructor(glyphs: Glyphs) {
    this.glyphs = glyphs;
  }

  /** Says whether the glyph is a dot. `previous` is the one before it on its line, or -1. */
  add(at: number, previous: number, size: number): boolean {
    const { texts, starts, ends } = this.glyphs;
    const count = countDots(texts[at]!, (ends[at]! - starts[at]!) / size);
    const step = previous < 0 ? Infinity : Math.abs(starts[at]! - starts[previous]!) / size;
    if (count === 0 || step > STEP.most) this.end();
    if (count === 0) return false;
    if (this.count > 0 && step > STEP.wide) this.wide.push(at);
    if (texts[at] === "." && (previous < 0 || starts[at]! - ends[previous]! > DOT.gap * size)) this.loose.push(at);
    this.dots.push(at);
    this.count += count;
    return true;
  }

  /** Something else than a dot follows. */
  end(): void {
    if (this.count === 0) return;
    if (this.count >= MIN_DOTS) {
      for (const at of this.dots) this.glyphs.texts[at] = LEADER_DOT;
      for (const at of this.wide) this.places.add(this.placeOf(at));
    }
    this.dots = [];
    this.wide = [];
    this.count = 0;
  }

  /** A long label leaves room for only a dot or two, which stand in line with those of the other leaders. */
  finish(): void {
    this.end();
    for (const at of this.places.size > 0 ? this.loose : []) {
      // A decimal point may stand there by chance.
      if (/^\d/.test(this.glyphs.texts[at + 1] ?? "") && this.glyphs.starts[at + 1]! - this.glyphs.ends[at]! < 1)
        continue;
      if ([-1, 0, 1].some((shift) => this.places.has(this.placeOf(at) + shift))) this.glyphs.texts[at] = LEADER_DOT;
    }
  }

  private placeOf(at: number): number {
    return Math.round(this.glyphs.starts[at]! * GRID);
  }
}

function countDots(text: string, width: number): number {
  if (text === "…") return 2;
  return text === "." || text === "·" || (text === UNKNOWN_GLYPH && width < DOT.width) ? 1 : 0;
}
