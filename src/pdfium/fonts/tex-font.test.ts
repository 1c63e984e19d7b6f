import { expect, it } from "vitest";
import { textsOf } from "../../../test/fixtures/layout.ts";
import { boxFont } from "../../../test/fixtures/pdf-fonts.ts";
import { utf16Hex } from "../../../test/fixtures/pdf-objects.ts";
import { contentOf, linesOf } from "../../../test/fixtures/pdfium.ts";

/** A line of all the glyphs of a Type 3 font. Each is its code, advance, bottom and top. */
function readBitmaps(glyphs, { nameOf = (code) => `a${code}`, flip = 1, toUnicode = "" } = {}) {
  const page = ({ objects, use }) => {
    const draw = ([, advance, bottom, top]) => {
      const low = Math.min(flip * bottom, flip * top);
      return `${advance} 0 0 ${low} ${advance} ${low + top - bottom} d1 0 ${low} ${advance} ${top - bottom} re f`;
    };
    const widths = Array.from({ length: 256 }, (_, code) => glyphs.find(([each]) => each === code)?.[1] ?? 0);
    const font = objects.add(`<< /Type /Font /Subtype /Type3 /FontMatrix [0.001 0 0 0.001 0 0]
      /FontBBox [0 -800 1000 800] /FirstChar 0 /LastChar 255 /Widths [${widths.join(" ")}]
      /Encoding << /Differences [${glyphs.map(([code]) => `${code} /${nameOf(code)}`).join(" ")}] >>
      ${toUnicode && `/ToUnicode ${objects.stream(`1 beginbfchar ${toUnicode} endbfchar`)}`}
      /CharProcs << ${glyphs.map((glyph) => `/${nameOf(glyph[0])} ${objects.stream(draw(glyph))}`).join(" ")} >> >>`);
    const codes = Buffer.from(glyphs.map(([code]) => code)).toString("hex");
    return `BT ${use("Font", font)} 12 Tf 1 0 0 ${flip} 72 500 Tm <${codes}> Tj ET`;
  };
  return linesOf(contentOf(page)).join();
}

const [ALPHA, BETA, POINT, LIGATURE] = [
  [11, 640, -11, 442],
  [12, 566, -194, 705],
  [58, 278, 0, 106],
  [11, 583, 0, 705],
];

it.each([
  ["a ligature", [[28, 550, 0, 700]], "fi"],
  ["a short letter with the ligature's code", [[28, 550, 0, 440]], "\ufffd"],
  ["a dash", [[21, 550, 250, 280]], "–"],
  ["an accent with the dash's code", [[21, 550, 520, 690]], "\ufffd"],
  ["an accented letter", [[233, 550, 0, 700]], "é"],
  ["an older ligature and a colon", [LIGATURE, [58, 278, 0, 431]], "ff:"],
  ["Greek letters and a decimal point with their codes", [ALPHA, BETA, POINT], "αβ."],
  ["a copyright sign from a font of its own", [[169, 1000, -20, 700]], "©"],
  ["a bullet with a ligature's code", [[15, 500, 55, 444]], "•"],
  [
    "a minus and a brace",
    [
      [0, 778, 230, 270],
      [102, 500, -250, 750],
    ],
    "−{",
  ],
])("reads %s in one of TeX's bitmap fonts", (_, glyphs, expected) => {
  expect(readBitmaps(glyphs)).toBe(expected);
  expect(readBitmaps(glyphs, { flip: -1 })).toBe(expected);
});

it("finds no Greek in a font that another program has numbered", () => {
  expect(readBitmaps([[25, 570, -11, 431]])).toBe("π");
  expect(readBitmaps([[25, 570, -11, 431]], { nameOf: () => "g258" })).toBe("\ufffd");
});

it("reads a letter that dvips has named like a carriage return", () => {
  expect(readBitmaps([[99, 444, -11, 448]], { nameOf: () => "CR", toUnicode: "<63> <000d>" })).toBe("c");
});

/** One glyph of a simple font with this name. */
function readCopy(fontName, code, glyphName, [advance, bottom, top]) {
  const page = ({ objects, use }) => {
    const file = objects.stream(boxFont([60, bottom, advance - 60, top]));
    const font = objects.add(`<< /Type /Font /Subtype /TrueType /BaseFont /${fontName} /FirstChar ${code}
      /LastChar ${code} /Widths [${advance}] /Encoding << /Differences [${code} /${glyphName}] >>
      /FontDescriptor << /Type /FontDescriptor /FontName /${fontName} /Flags 4 /FontFile2 ${file} >> >>`);
    return `BT ${use("Font", font)} 12 Tf 72 500 Td <${code.toString(16)}> Tj ET`;
  };
  return linesOf(contentOf(page)).join();
}

it.each([
  ["AdvP4C4E74", 188, "onequarter", [770, 105, 363], "="],
  ["AdvP4C4E74", 254, "thorn", [770, -81, 583], "+"],
  ["AdvP4C4E74", 40, "C0", [770, 225, 275], "−"],
  ["AdvP4C4E51", 58, "colon", [278, 0, 106], "."],
  ["AdvTimes", 188, "onequarter", [750, -14, 676], "¼"],
  ["AdvTimes", 58, "colon", [278, -11, 459], ":"],
  ["Heading", 188, "onequarter", [770, 105, 363], "¼"],
])("reads in %s code %i, named %s and shaped %j, as %s", (font, code, name, shape, expected) => {
  expect(readCopy(font, code, name, shape)).toBe(expected);
});

/** Glyphs of a font that gives no encoding, as pdfTeX wrote its fonts. */
const inBuiltIn =
  (fontName, shown) =>
  ({ objects, use }) => {
    const font = objects.add(`<< /Type /Font /Subtype /Type1 /BaseFont /ABCDEF+${fontName} /FirstChar 0 /LastChar 127
    /Widths [${"778 ".repeat(54)} 0 0 ${"778 ".repeat(72)}] /FontDescriptor << /Type /FontDescriptor /FontName /${fontName}
    /Flags 4 /FontFile2 ${objects.stream(boxFont())} >> >>`);
    return `BT ${use("Font", font)} 12 Tf 72 500 Td <${shown}> Tj ET`;
  };

it.each([
  ["CMEX10", "585a", "∑∫"],
  ["CMSY10", "683069", "⟨′⟩"],
  ["CMSY10", "3632", "∉"],
  ["CMSY7", "3721", "↦"],
  ["CMMI10", "3f", "⋆"],
  ["Unknown", "585a", "XZ"],
])("reads in %s the codes %s as %s", (font, shown, expected) => {
  expect(textsOf(inBuiltIn(font, shown))).toEqual([expected]);
});

it.each([
  ["CMR10", "ff", "↵", "ff"],
  ["CMMI10", "alpha", "↵", "α"],
  ["CMSY10", "element", "2", "∈"],
  ["LMMathSymbols10-Regular", "braceleft", "¶", "{"],
  ["LMRoman10-Regular", "circumflex", "^", "^"],
  ["Garamond", "f_f_i", "i", "ffi"],
  ["Garamond", "T_h", "h", "Th"],
  ["Keyboard", "ff", "↵", "↵"],
])("reads in %s a glyph named %s and mapped to %s as %s", (fontName, name, mapped, expected) => {
  const page = ({ objects, use }) => {
    const font =
      objects.add(`<< /Type /Font /Subtype /Type1 /BaseFont /${fontName} /FirstChar 33 /LastChar 33 /Widths [600]
      /Encoding << /Differences [33 /${name}] >> /ToUnicode ${objects.stream(`1 beginbfchar <21> <${utf16Hex(mapped)}> endbfchar`)} >>`);
    return `BT ${use("Font", font)} 12 Tf 72 500 Td (!) Tj ET`;
  };
  expect(linesOf(contentOf(page))).toEqual([expected]);
});
