import { describe, expect, test } from "vitest";
import { box, picture, raw, text, textWidth, times } from "../../test/fixtures/pdf.ts";
import { engine, openPage } from "../../test/fixtures/pdfium.ts";
import { WHITE } from "../core/color.ts";
import { rectOf } from "../core/geometry.ts";
import { render } from "./bitmap.ts";
import * as internals from "./internals.ts";
import { PdfPage } from "./page.ts";

const { api } = engine;

function withObjects(content, check) {
  using file = openPage(content);
  using page = new PdfPage(file, 1);
  return check(
    times(api.FPDFPage_CountObjects(page.handle), (index) => api.FPDFPage_GetObject(page.handle, index)),
    page,
  );
}

/** Each character and its origin, by the public API. */
function publicGlyphs(page) {
  const textPage = api.FPDFText_LoadPage(page.handle);
  const glyphs = times(api.FPDFText_CountChars(textPage), (index) => {
    api.FPDFText_GetCharOrigin(textPage, index, engine.scratch, engine.scratch + 8);
    const [x] = new Float64Array(engine.module.HEAPU8.buffer, engine.scratch, 1);
    return { char: String.fromCodePoint(api.FPDFText_GetUnicode(textPage, index)), x: expect.closeTo(x, 2) };
  });
  api.FPDFText_ClosePage(textPage);
  return glyphs;
}

const codesOf = (object) =>
  times(
    internals.glyphCountOf(engine, object),
    (index) => engine.module.HEAP32[internals.codesIndexOf(engine, object) + index],
  );

const withFont = (item, check) =>
  withObjects(item, ([object]) => check(api.FPDFTextObj_GetFont(object), codesOf(object)));

const type3 = ({ objects, use }) => {
  const glyph = objects.stream("500 0 0 0 400 700 d1 0 0 400 700 re f");
  const font = objects.add(`<< /Type /Font /Subtype /Type3 /FontBBox [0 0 400 700] /FontMatrix [.001 0 0 .001 0 0]
    /CharProcs << /a ${glyph} >> /Encoding << /Differences [97 /a] >> /FirstChar 97 /LastChar 97 /Widths [500]
    /ToUnicode ${objects.stream("1 beginbfchar <61> <03b1> endbfchar")} >>`);
  return `BT ${use("Font", font)} 11 Tf 72 700 Td (aa) Tj ET`;
};

describe("characters and positions agree with FPDFText", () => {
  test.each([
    ["a standard font", text("Quarterly report, 2024"), 22],
    ["a CID font with a ToUnicode map", text("Größe日本語Ω", { size: 17 }), 9],
    ["a CID font with a predefined encoding", text("日本語の文章", { font: "not-embedded" }), 6],
    ["a Type 3 font", type3, 2],
    ["kerning", raw("BT /F 11 Tf 72 700 Td [(A) 80 (V) -40 (A) 55 (T)] TJ ET"), 4],
    ["character and word spacing", raw("BT /F 11 Tf 0.4 Tc 2 Tw 72 700 Td (to be) Tj ET"), 5],
  ])("for %s", (_, item, count) => {
    withObjects(item, ([object], page) => {
      const font = api.FPDFTextObj_GetFont(object);
      const glyphs = codesOf(object).map((code, index) => ({
        char: internals.unicodeOfCode(engine, font, code),
        x: 72 + engine.module.HEAPF32[internals.positionsIndexOf(engine, object) + index],
      }));
      expect(glyphs).toHaveLength(count);
      expect(glyphs).toEqual(publicGlyphs(page));
    });
  });
});

test("a character outside the basic plane comes whole, and an unmapped code gives nothing", () => {
  const read = (font, [code]) => internals.unicodeOfCode(engine, font, code);
  expect(withFont(text("𠮷"), read)).toBe("𠮷");
  expect(withFont(text("a", { font: "unmapped" }), read)).toBe("");
});

test("reading a character leaks no memory", () => {
  withFont(text("日"), (font, [code]) => {
    const before = engine.module.HEAPU8.length;
    for (let round = 0; round < before / 16; round++) internals.unicodeOfCode(engine, font, code);
    expect(engine.module.HEAPU8.length).toBe(before);
  });
});

test.each([
  ["a simple font", text("a"), [false, false, false]],
  ["a Type 3 font", type3, [true, false, false]],
  ["a CID font", text("日"), [false, true, false]],
  ["a vertical font", text("日", { vertical: true }), [false, true, true]],
])("the kind of %s is told", (_, item, expected) => {
  const tests = [internals.isType3Font, internals.isCidFont, internals.isVerticalFont];
  expect(withFont(item, (font) => tests.map((is) => is(engine, font)))).toEqual(expected);
});

test.each(["Wil 1", "日é"])("the widths of %s are the font's own", (line) => {
  const widths = withFont(text(line), (font, codes) => codes.map((code) => internals.widthOfCode(engine, font, code)));
  expect(widths).toEqual([...line].map((char) => textWidth(char, { size: 1000 })));
});

test.each(["a .", "日 é"])("in %s, the space alone has no ink", (line) => {
  const inked = withFont(text(line), (font, codes) =>
    codes.map((code) => internals.inkOfCode(engine, font, code).width > 0),
  );
  expect(inked).toEqual([true, false, true]);
});

test("a gradient is told from white", () => {
  const gradient = ({ objects, use }) => {
    const shading =
      "/ShadingType 2 /ColorSpace /DeviceGray /Coords [0 0 9 0] /Function << /FunctionType 2 /Domain [0 1] /N 1 >>";
    return use("Pattern", objects.add(`<< /PatternType 2 /Shading << ${shading} >> >>`));
  };
  const square = raw("0 0 9 9 re B 1 g 1 G");
  const content = [
    raw("1 g 1 G"),
    square,
    raw("/Pattern cs"),
    gradient,
    raw("scn"),
    square,
    raw("/Pattern CS"),
    gradient,
    raw("SCN"),
    square,
  ];
  const read = (object) => ["fill", "stroke"].filter((part) => internals.hasUnnamedColor(engine, object, part));
  expect(withObjects(content, (objects) => objects.map(read))).toEqual([[], ["fill"], ["stroke"]]);
});

test("objects have the same clip identity exactly when they share a clip", () => {
  const mark = box([0, 0, 300, 792]);
  const content = [mark, raw("q 0 0 99 99 re W n"), mark, mark, raw("Q q 5 5 50 50 re W n"), mark, raw("Q")];
  withObjects(content, (objects) => {
    const [none, first, second, other] = objects.map((object) =>
      internals.clipIdentityOf(engine, api.FPDFPageObj_GetClipPath(object)),
    );
    expect([none, second]).toEqual([0, first]);
    expect(new Set([none, first, other]).size).toBe(3);
  });
});

test("a picture's keys are those of its dictionary", () => {
  const item = picture({ width: 1, height: 1, data: Buffer.from([0]), entries: "/Decode [1 0] /Mask [0 0]" });
  expect(withObjects(item, ([object]) => internals.pictureKeysOf(engine, object).toSorted())).toEqual(
    "BitsPerComponent ColorSpace Decode Filter Height Length Mask Subtype Width".split(" "),
  );
});

test("a glyph's name gives its character, whatever the font's map says", () => {
  const item = ({ objects, use }) => {
    const font =
      objects.add(`<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding << /Differences [33 /eacute] >>
      /ToUnicode ${objects.stream("1 beginbfchar <21> <0078> endbfchar")} >>`);
    return `BT ${use("Font", font)} 11 Tf 72 700 Td (!) Tj ET`;
  };
  const read = (font, [code]) =>
    [internals.namedCharacterOf, internals.unicodeOfCode].map((of) => of(engine, font, code));
  expect(withFont(item, read)).toEqual(["é", "x"]);
});

test("a page keeps the bits of each picture that it has drawn", () => {
  const bits = (width, entries = "") => ({ width, height: 2, format: "bilevel", data: Buffer.alloc(2), entries });
  const items = [
    picture(bits(5)),
    picture(bits(6, "/Decode [1 0]")),
    picture({ width: 7, height: 1, data: Buffer.alloc(7) }),
  ];
  withObjects(items, (objects, page) => {
    const kept = () => objects.map((object) => internals.keptBitmapOf(engine, page.handle, object));
    expect(kept()).toEqual([0, 0, 0]);
    render(page, { width: 9, height: 9, region: rectOf(page), channels: 1, backdrop: WHITE, annotations: false });
    expect(kept().map((bitmap) => api.FPDFBitmap_GetWidth(bitmap))).toEqual([5, 6, 7]);
    expect(kept().map((bitmap) => internals.twoColorsOf(engine, bitmap, 0))).toEqual([[0, WHITE], [WHITE, 0], []]);
  });
});

test("a form's keys are those of its dictionary", () => {
  const form = ({ objects, use }) =>
    `${use("XObject", objects.stream("0 0 9 9 re f", "/Subtype /Form /BBox [0 0 9 9] /Name /A"))} Do`;
  expect(withObjects(form, ([object]) => internals.formKeysOf(engine, object))).toEqual(
    expect.arrayContaining(["BBox", "Name", "Subtype"]),
  );
});
