import { sumOf } from "../core/collections.ts";
import { type Font, type Glyphs, rectAlong, type TextRun } from "../core/content.ts";
import type { Turn } from "../core/geometry.ts";
import { checkPageChars } from "../core/limits.ts";
import { range } from "../core/ranges.ts";
import { hasRightToLeft } from "../core/text.ts";
import { CLEAR, colorOf, PATTERNED } from "./color.ts";
import type { LoadedFont } from "./fonts/loaded-font.ts";
import { codesIndexOf, glyphCountOf, positionsIndexOf } from "./internals.ts";
import { boundsOfObject, matrixOf } from "./matrix.ts";
import { OBJECT_TYPE, type PageObject } from "./objects.ts";
import type { PdfPage } from "./page.ts";

const RENDER_MODE = { fill: 0, stroke: 1, fillAndStroke: 2, invisible: 3, withoutClip: 3, clipOnly: 7 };
/** The tangent beyond which text is set at an angle, rather than scanned askew. */
const MAX_SKEW = 0.14;
/** A vertical glyph is centred on its origin; this moves its baseline to where a turned glyph's would be. */
const VERTICAL_BASELINE_SHIFT = 0.3;
const MAX_CLUSTER = 8;
/** In font sizes. */
const MAX_JOINED_GAP = 0.6;
/** In font sizes. A clip that starts closer to its text only hugs it, and is no cell's. */
const MIN_PADDING = 0.05;

/** Turns text objects into runs, adding their glyphs to the page's. */
export class TextReader {
  readonly glyphs: Glyphs;
  readonly runs: TextRun[] = [];
  private readonly objects: PageObject[];
  private readonly page: PdfPage;
  private readonly emboldened = new Map<Font, Font>();
  private replaced: { actual: PageObject["actual"]; at: number; baseline: number } | undefined;
  private nextGlyph = 0;

  constructor(page: PdfPage, objects: PageObject[]) {
    const count = sumOf(objects, ({ type, handle }) =>
      type === OBJECT_TYPE.text ? glyphCountOf(page.engine, handle) : 0,
    );
    checkPageChars(count);
    this.page = page;
    this.objects = objects;
    this.glyphs = { texts: new Array(count).fill(""), starts: new Float32Array(count), ends: new Float32Array(count) };
  }

  read(order: number): void {
    const object = this.objects[order]!;
    const { engine, file } = this.page;
    const { api } = engine;
    const { handle } = object;
    const count = glyphCountOf(engine, handle);
    if (count === 0) return;

    const font = file.fonts.get(api.FPDFTextObj_GetFont(handle));
    api.FPDFTextObj_GetFontSize(handle, engine.scratch);
    const nominal = engine.float(0);
    const { a, b, c, d, e, f } = matrixOf(engine, handle, object.outer);
    // One unit along the baseline, as the viewer shows it. Vertical fonts advance down their y axis.
    const sign = nominal < 0 ? -1 : 1;
    const dx = sign * (font.isVertical ? -c : a);
    const dy = sign * (font.isVertical ? -d : b);
    const isLevel = Math.abs(dx) >= Math.abs(dy);
    const turn: Turn = isLevel ? (dx >= 0 ? 0 : 2) : dy > 0 ? 1 : 3;
    const stretch = Math.sqrt(dx * dx + dy * dy);
    const size = (Math.abs(a * d - b * c) / stretch) * Math.abs(nominal) * font.scale;
    if (!(size > 0 && Number.isFinite(size + e + f))) return;
    const slanted = Math.abs(isLevel ? dy / dx : dx / dy) > MAX_SKEW;
    const origin = turn === 0 ? e : turn === 1 ? f : turn === 2 ? -e : -f;
    const baseline = turn === 0 ? f : turn === 1 ? -e : turn === 2 ? -f : e;
    const step = Math.max(Math.abs(dx), Math.abs(dy));

    const mode = api.FPDFTextObj_GetTextRenderMode(handle);
    const color = this.colorIn(mode, handle);
    const isStroked = (mode & RENDER_MODE.withoutClip) === RENDER_MODE.fillAndStroke;
    const style = isStroked ? this.embolden(font.style) : font.style;
    let run = this.runs[this.runs.length - 1];
    const isAlike = run?.font === style && run.size === size && run.color === color && run.baseline === baseline;
    if (!run || !isAlike || turn !== 0 || slanted || !this.goesOn(run, order, origin)) {
      const from = this.nextGlyph;
      run = {
        left: Infinity,
        top: Infinity,
        right: -Infinity,
        bottom: -Infinity,
        from,
        to: from,
        turn,
        baseline: font.isVertical ? baseline + VERTICAL_BASELINE_SHIFT * size : baseline,
        size,
        font: style,
        color,
        unseen: color === CLEAR,
        slanted,
        cellEnd: turn === 0 && Math.abs(origin - object.clip.left) > MIN_PADDING * size ? object.clip.right : Infinity,
        guessed: 0,
        headingLevel: object.headingLevel,
        order,
        lastOrder: order,
      };
      this.runs.push(run);
    }
    run.to += count;
    run.lastOrder = order;
    this.addGlyphs(run, handle, font, origin, step * (font.isVertical ? -sign : sign), step * Math.abs(nominal));
    if (slanted) Object.assign(run, boundsOfObject(engine, handle, object.outer));
    if (object.actual) this.replaceText(run, object.actual);
  }

  /** Many programs paint each glyph by itself. Joined into one run, a line costs later steps far less. */
  private goesOn(run: TextRun, order: number, origin: number): boolean {
    if (run.lastOrder !== order - 1 || run.turn !== 0 || run.slanted || run.unseen) return false;
    const object = this.objects[order]!;
    const previous = this.objects[order - 1]!;
    const isPlain = !object.layer && !previous.layer && !object.actual && !previous.actual;
    const isNext = Math.abs(origin - run.right) < MAX_JOINED_GAP * run.size;
    return isPlain && isNext && object.clip === previous.clip && object.headingLevel === run.headingLevel;
  }

  private addGlyphs(run: TextRun, handle: number, font: LoadedFont, origin: number, step: number, em: number): void {
    const { engine } = this.page;
    const { module } = engine;
    const { texts, starts, ends } = this.glyphs;
    const from = this.nextGlyph;
    const codes = codesIndexOf(engine, handle) - from;
    const positions = positionsIndexOf(engine, handle) - from;
    let { HEAP32, HEAPF32 } = module;
    let first = Infinity;
    let last = -Infinity;
    for (let at = from; at < run.to; at++) {
      const code = HEAP32[codes + at]!;
      let glyph = font.known(code);
      if (!glyph) {
        glyph = font.learn(code);
        // Asking PDFium may have grown its heap.
        ({ HEAP32, HEAPF32 } = module);
      }
      const start = origin + HEAPF32[positions + at]! * step;
      const end = start + glyph.advance * em;
      texts[at] = glyph.text;
      starts[at] = start;
      ends[at] = end;
      if (glyph.isGuessed) run.guessed++;
      if (start < first) first = start;
      if (end > last) last = end;
    }
    this.nextGlyph = run.to;
    if (from > run.from) {
      run.left = Math.min(run.left, first);
      run.right = Math.max(run.right, last);
      return;
    }
    const rect = rectAlong(run, first, last);
    run.left = rect.left;
    run.top = rect.top;
    run.right = rect.right;
    run.bottom = rect.bottom;
  }

  private colorIn(mode: number, handle: number): number {
    const { engine } = this.page;
    if (mode === RENDER_MODE.invisible) return CLEAR;
    // Whatever is painted next shows through text that clips.
    if (mode === RENDER_MODE.clipOnly) return PATTERNED;
    const fill = colorOf(engine, handle, engine.api.FPDFPageObj_GetFillColor);
    if ((mode & RENDER_MODE.withoutClip) === RENDER_MODE.fill) return fill;
    const stroke = colorOf(engine, handle, engine.api.FPDFPageObj_GetStrokeColor);
    return (mode & RENDER_MODE.withoutClip) === RENDER_MODE.stroke || stroke === fill ? stroke : PATTERNED;
  }

  private embolden(style: Font): Font {
    return this.emboldened.getOrInsertComputed(style, () => ({ ...style, bold: true }));
  }

  /**
   * Puts a mark's own text in place of the glyphs that it holds: a ligature, a cluster, a swash.
   * Text much longer than the glyphs is not what the page shows, private-use characters say less than their font
   * does, and right-to-left text is ordered by position.
   */
  private replaceText(run: TextRun, actual: { text: string }): void {
    const { texts, ends } = this.glyphs;
    const text = actual.text.trim();
    const earlier = this.replaced?.actual === actual ? this.replaced : undefined;
    const inked = range(run.from, run.to - 1).filter((at) => texts[at] !== " ");
    const isCluster = Math.max(text.length, inked.length) <= MAX_CLUSTER && !(hasRightToLeft(text) && inked.length > 1);
    if (inked.length === 0 || (!earlier && (!isCluster || !/^[^ \p{Co}]+$/u.test(text)))) return;
    run.guessed = 0;
    if (!earlier && text.length === inked.length && /^\p{ASCII}+$/u.test(text)) {
      for (const [index, at] of inked.entries()) texts[at] = text[index]!;
      this.replaced = { actual, at: inked.at(-1)!, baseline: run.baseline };
      return;
    }
    this.replaced = earlier ?? { actual, at: inked[0]!, baseline: run.baseline };
    const { at, baseline } = this.replaced;
    for (const each of inked) texts[each] = "";
    if (!earlier) texts[at] = text;
    if (Math.abs(baseline - run.baseline) < run.size) ends[at] = Math.max(ends[at]!, ends[inked.at(-1)!]!);
  }
}
