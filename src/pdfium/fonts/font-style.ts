import type { Font } from "../../core/content.ts";
import type { Engine } from "../engine.ts";
import { isCidFont } from "../internals.ts";
import { SEGMENT } from "../read-shapes.ts";

const FLAG = { fixedPitch: 1, italic: 1 << 6, forceBold: 1 << 18 };
const BOLD_NAME =
  /bold|black|heavy|demi|-medi(?!um)|[-.,](?:bd|b|bi|sb)(?:it|cn)?(?:\+\w+)?$|^(?:cm|sf)(?:ss)?bx?\d|-?w[6-9]\b/i;
const LIGHT_NAME = /regular|roman$|light|book$/i;
const ITALIC_NAME = /ital|oblique|[-.,](?:bd|bold)?(?:it|i|bi)(?:\+\w+)?$|^(?:cm|sf)(?:bx)?ti\d/i;
const MONOSPACE_NAME =
  /courier|mono(?!type)|consol|menlo|monaco|prestige|letter.?gothic|sourcecode|(?<!american.?)typewriter|nimbusmon|^(?:cm(?:sl|i)?tt|cmtex|sf[tsi]t\d|t1?xb?tt)/i;
/** PDFium derives a weight from the stem width that the file declares. Some programs declare nonsense. */
const BOLD_WEIGHT = { least: 680, most: 1000 };
/** Letters that have one upright stroke at `STEM.height`. */
const STEMMED_LETTERS = "litrITLEFP";
/** In font sizes. A regular stem is about 0.085 wide, and a bold one 0.14. */
const STEM = { height: 0.22, bold: 0.106, most: 0.3 };

export function readFontStyle(engine: Engine, font: number, name: string): Font {
  const flags = Math.max(0, engine.api.FPDFFont_GetFlags(font));
  return {
    name,
    bold: BOLD_NAME.test(name) || (!LIGHT_NAME.test(name) && isHeavy(engine, font, flags)),
    italic: ITALIC_NAME.test(name) || (flags & FLAG.italic) !== 0,
    monospace: MONOSPACE_NAME.test(name) || ((flags & FLAG.fixedPitch) !== 0 && !isCidFont(engine, font)),
  };
}

/** For a name such as "F1", the letters themselves tell best. */
function isHeavy(engine: Engine, font: number, flags: number): boolean {
  const letters = engine.api.FPDFFont_GetIsEmbedded(font) ? STEMMED_LETTERS : "";
  for (const letter of letters) {
    const stem = measureStem(engine, font, letter);
    if (stem < STEM.most) return stem > STEM.bold;
  }
  const weight = engine.api.FPDFFont_GetWeight(font);
  return (flags & FLAG.forceBold) !== 0 || (weight >= BOLD_WEIGHT.least && weight <= BOLD_WEIGHT.most);
}

/** NaN where the font lacks the letter, which then has no outline or that of an empty box. */
function measureStem(engine: Engine, font: number, letter: string): number {
  const { api, scratch } = engine;
  const outline = api.FPDFFont_GetGlyphPath(font, letter.charCodeAt(0), 1);
  const crossings: number[] = [];
  let [lastX, lastY] = [0, 0];
  for (let index = 0, count = api.FPDFGlyphPath_CountGlyphSegments(outline); index < count; index++) {
    const segment = api.FPDFGlyphPath_GetGlyphPathSegment(outline, index);
    api.FPDFPathSegment_GetPoint(segment, scratch, scratch + 4);
    const [x, y] = [engine.float(0), engine.float(1)];
    if (y < STEM.height !== lastY < STEM.height && api.FPDFPathSegment_GetType(segment) !== SEGMENT.move) {
      crossings.push(lastX + ((x - lastX) * (STEM.height - lastY)) / (y - lastY));
    }
    [lastX, lastY] = [x, y];
  }
  return crossings.length === 2 ? Math.abs(crossings[0]! - crossings[1]!) : NaN;
}
