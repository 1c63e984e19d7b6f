/**
 * The few facts that PDFium holds but its C API does not give. The offsets belong to the one WASM build that
 * clawpdf's pinned version ships; internals.test.ts checks each of them against the public API.
 *
 * The public route to glyphs, FPDFText_LoadPage, costs as much as parsing the page. It also reorders
 * right-to-left text and breaks up ligatures, which layout would then have to undo.
 */
import { WHITE } from "../core/color.ts";
import type { Rect } from "../core/geometry.ts";
import type { NativeFunction } from "./api.ts";
import type { Engine } from "./engine.ts";
import type { Matrix } from "./matrix.ts";

/** Byte offsets of fields. */
const TEXT_OBJECT = { codes: 104, positions: 128 };
const COLORS = { inObject: 12, fill: 8, stroke: 12, unnamed: -1 };
const IMAGE = { inObject: 120, stream: 36, dictionary: 32 };
/** A page's decoded pictures: a tree of entries, by their streams. */
const PICTURE_CACHE = { inPage: 184, root: 8, bitmap: 24 };
const BITMAP = { palette: 8, paletteEnd: 12, format: 20 };
const BITMAP_FORMAT = { bilevel: 0x001, grey: 0x008, stencil: 0x100 };
const DEVICE = { bitmap: 4, clip: 8 };
/** The place of CFX_AggDeviceDriver::StartDIBits in the table of functions. */
const PAINT_BITMAP = { slot: 661, signature: "viiifiiii" };
const FORM = { inObject: 96, dictionary: 56 };
const SIMPLE_FONT = { namedCharacters: 156 };
const DICTIONARY = { root: 28, inFont: 104 };
const ENTRY = { left: 0, right: 4, key: 16, value: 20 };
/** Where an array's list and a name's string lie. */
const CONTENTS = 16;
const STRING = { references: 0, length: 4, characters: 12 };
/** Slots in the virtual table of CPDF_Font. */
const FONT = { asType3: 4, asCid: 5, isVertical: 7, unicode: 13, width: 16, inkBox: 17 };
/** Slots in the virtual table of CPDF_Object, and what its `type` gives. */
const OBJECT = { type: 2, integer: 7, direct: 21 };
const TYPE = { number: 2, name: 4, array: 5, dictionary: 6 };

function method(engine: Engine, object: number, slot: number): NativeFunction {
  return engine.api.__indirect_function_table.get(engine.int(engine.int(object) + 4 * slot));
}

export const isType3Font = (engine: Engine, font: number): boolean => method(engine, font, FONT.asType3)(font) !== 0;
export const isCidFont = (engine: Engine, font: number): boolean => method(engine, font, FONT.asCid)(font) !== 0;
export const isVerticalFont = (engine: Engine, font: number): boolean =>
  method(engine, font, FONT.isVertical)(font) !== 0;

/** In thousandths of the font size. */
export const widthOfCode = (engine: Engine, font: number, code: number): number =>
  method(engine, font, FONT.width)(font, code);

/** In thousandths of the font size. Spaces have no width, nor have glyphs that no font on this machine can draw. */
export function inkOfCode(engine: Engine, font: number, code: number): { width: number; top: number; bottom: number } {
  const { scratch } = engine;
  method(engine, font, FONT.inkBox)(scratch, font, code);
  const width = Math.abs(engine.int(scratch + 8) - engine.int(scratch));
  return { width, top: engine.int(scratch + 4), bottom: engine.int(scratch + 12) };
}

/** The characters that a code stands for, or "" when the file does not say. */
export function unicodeOfCode(engine: Engine, font: number, code: number): string {
  const string = method(engine, font, FONT.unicode)(font, code);
  if (!string) return "";
  const heap = engine.module.HEAP32;
  const first = (string + STRING.characters) >> 2;
  let text = "";
  for (const unit of heap.subarray(first, first + engine.int(string + STRING.length))) {
    if (unit > 0 && unit <= 0x10ffff) text += String.fromCodePoint(unit);
  }
  if (--heap[(string + STRING.references) >> 2]! === 0) engine.api.free(string);
  return text;
}

const namedCharacterAt = (font: number, code: number): number => font + SIMPLE_FONT.namedCharacters + 4 * (code & 0xff);

/** The character that a glyph's name stands for, whatever the font's map says, or "". Not for a CID font. */
export function namedCharacterOf(engine: Engine, font: number, code: number): string {
  const point = engine.int(namedCharacterAt(font, code));
  return point > 0 && point <= 0xffff ? String.fromCharCode(point) : "";
}

/** Whether the font's own map has the code. PDFium answers for others from the glyph's name, so that is hidden from it. */
export function isMappedCode(engine: Engine, font: number, code: number): boolean {
  const slot = namedCharacterAt(font, code) >> 2;
  const named = engine.module.HEAP32[slot]!;
  engine.module.HEAP32[slot] = 0;
  const isMapped = unicodeOfCode(engine, font, code) !== "";
  engine.module.HEAP32[slot] = named;
  return isMapped;
}

export const glyphCountOf = (engine: Engine, object: number): number =>
  (engine.int(object + TEXT_OBJECT.codes + 4) - engine.int(object + TEXT_OBJECT.codes)) >> 2;

/** The index in HEAP32 of a text object's first character code. */
export const codesIndexOf = (engine: Engine, object: number): number => engine.int(object + TEXT_OBJECT.codes) >> 2;

/** The index in HEAPF32 of its first glyph's offset along the baseline, in text space. */
export const positionsIndexOf = (engine: Engine, object: number): number =>
  engine.int(object + TEXT_OBJECT.positions) >> 2;

/** True for a gradient, which the public API reports as white. */
export const hasUnnamedColor = (engine: Engine, object: number, part: "fill" | "stroke"): boolean =>
  engine.int(engine.int(object + COLORS.inObject) + COLORS[part]) === COLORS.unnamed;

/** The same number for all objects that share a clip, and 0 for none. */
export const clipIdentityOf = (engine: Engine, clip: number): number => engine.int(clip);

function readName(engine: Engine, string: number): string {
  const start = string + STRING.characters;
  const end = string ? start + engine.int(string + STRING.length) : start;
  return String.fromCharCode(...engine.module.HEAPU8.subarray(start, end));
}

function entriesOf(engine: Engine, dictionary: number): Map<string, number> {
  const entries = new Map<string, number>();
  const visit = (node: number): void => {
    if (!node) return;
    visit(engine.int(node + ENTRY.left));
    entries.set(readName(engine, engine.int(node + ENTRY.key)), engine.int(node + ENTRY.value));
    visit(engine.int(node + ENTRY.right));
  };
  if (dictionary) visit(engine.int(dictionary + DICTIONARY.root));
  return entries;
}

/** The object itself or the one that it refers to, if that has this type; else 0. */
function resolve(engine: Engine, object: number | undefined, type: number): number {
  const direct = object ? method(engine, object, OBJECT.direct)(object) : 0;
  return direct && method(engine, direct, OBJECT.type)(direct) === type ? direct : 0;
}

const streamOf = (engine: Engine, picture: number): number =>
  engine.int(engine.int(picture + IMAGE.inObject) + IMAGE.stream);

/** The keys of a picture's dictionary, which tell whether it has a mask, a layer or remapped colours. */
export function pictureKeysOf(engine: Engine, object: number): string[] {
  const stream = streamOf(engine, object);
  return stream ? [...entriesOf(engine, engine.int(stream + IMAGE.dictionary)).keys()] : [];
}

/** Exchanges what two picture objects show. */
export function swapPictures({ module: { HEAP32 } }: Engine, one: number, other: number): void {
  const [first, second] = [(one + IMAGE.inObject) >> 2, (other + IMAGE.inObject) >> 2];
  [HEAP32[first], HEAP32[second]] = [HEAP32[second]!, HEAP32[first]!];
}

/** The bitmap that the page keeps of a picture once it has drawn any of it, else 0. The page owns it. */
export function keptBitmapOf(engine: Engine, page: number, picture: number): number {
  const stream = streamOf(engine, picture);
  let node = engine.int(engine.int(page + PICTURE_CACHE.inPage) + PICTURE_CACHE.root);
  while (node && engine.int(node + ENTRY.key) !== stream)
    node = engine.int(node + (engine.int(node + ENTRY.key) > stream ? ENTRY.left : ENTRY.right));
  return node && engine.int(engine.int(node + ENTRY.value) + PICTURE_CACHE.bitmap);
}

const formatOf = (engine: Engine, bitmap: number): number => engine.int(bitmap + BITMAP.format) & 0xffff;

const paletteOf = (engine: Engine, bitmap: number): Int32Array =>
  engine.module.HEAP32.subarray(engine.int(bitmap + BITMAP.palette) >> 2, engine.int(bitmap + BITMAP.paletteEnd) >> 2);

export const isPlainGrey = (engine: Engine, bitmap: number): boolean =>
  formatOf(engine, bitmap) === BITMAP_FORMAT.grey &&
  paletteOf(engine, bitmap).every((color, at) => (color & WHITE) === at * 0x010101);

/** Its pixels say where to paint, and not in what colour. */
export const isStencil = (engine: Engine, bitmap: number): boolean =>
  (formatOf(engine, bitmap) & BITMAP_FORMAT.stencil) !== 0;

export function makeStencil(engine: Engine, bitmap: number): void {
  engine.module.HEAP32[(bitmap + BITMAP.format) >> 2]! |= BITMAP_FORMAT.stencil;
}

/** For a bitmap of one bit a pixel, the colours of 0 and 1; else none. A stencil paints `fill` on white. */
export function twoColorsOf(engine: Engine, bitmap: number, fill: number): number[] {
  if ((formatOf(engine, bitmap) & ~BITMAP_FORMAT.stencil) !== BITMAP_FORMAT.bilevel) return [];
  if (isStencil(engine, bitmap)) return [WHITE, fill];
  const [zero = 0, one = WHITE] = paletteOf(engine, bitmap);
  return [zero & WHITE, one & WHITE];
}

/** A decoded picture or mask that is about to be painted. Places are in the pixels of the drawing. */
export interface Painting {
  bitmap: number;
  /** From the unit square. */
  matrix: Matrix;
  clip: Rect;
}

/** From now on, PDFium paints the bitmap that `replace` gives, if any, and then frees it. */
export function replacePaintedBitmaps(engine: Engine, replace: (painting: Painting) => number | undefined): void {
  const { api, module } = engine;
  const table = api.__indirect_function_table;
  const paint: NativeFunction = table.get(PAINT_BITMAP.slot);
  const intercept: NativeFunction = (result, device, bitmap, alpha, color, placement, ...rest) => {
    const canvas = engine.int(device + DEVICE.bitmap);
    const region = engine.int(device + DEVICE.clip);
    const whole = [0, 0, api.FPDFBitmap_GetWidth(canvas), api.FPDFBitmap_GetHeight(canvas)];
    const [left = 0, top = 0, right = 0, bottom = 0] = region ? module.HEAP32.subarray(region >> 2) : whole;
    const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] = module.HEAPF32.subarray(placement >> 2);
    // A huge picture is of another class than the canvas, and is decoded line by line.
    const isDecoded = engine.int(bitmap) === engine.int(canvas);
    const replacement =
      isDecoded && replace({ bitmap, matrix: { a, b, c, d, e, f }, clip: { left, top, right, bottom } });
    if (replacement) api.FPDFBitmap_Destroy(bitmap);
    return paint(result, device, replacement || bitmap, alpha, color, placement, ...rest);
  };
  table.set(PAINT_BITMAP.slot, table.get(module.addFunction(intercept, PAINT_BITMAP.signature)));
}

export const formKeysOf = (engine: Engine, object: number): string[] => [
  ...entriesOf(engine, engine.int(engine.int(object + FORM.inObject) + FORM.dictionary)).keys(),
];

/** The names that a font's /Differences give to its codes. */
export function glyphNamesOf(engine: Engine, font: number): Map<number, string> {
  const lookUp = (dictionary: number, key: string, type: number): number =>
    resolve(engine, entriesOf(engine, dictionary).get(key), type);
  const encoding = lookUp(engine.int(font + DICTIONARY.inFont), "Encoding", TYPE.dictionary);
  const differences = lookUp(encoding, "Differences", TYPE.array);
  const names = new Map<number, string>();
  if (!differences) return names;
  let code = 0;
  for (let at = engine.int(differences + CONTENTS); at < engine.int(differences + CONTENTS + 4); at += 4) {
    const number = resolve(engine, engine.int(at), TYPE.number);
    const name = resolve(engine, engine.int(at), TYPE.name);
    if (number) code = method(engine, number, OBJECT.integer)(number);
    if (name) names.set(code++, readName(engine, engine.int(name + CONTENTS)));
  }
  return names;
}
