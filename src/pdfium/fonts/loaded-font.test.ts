import { expect, it } from "vitest";
import { raw, text } from "../../../test/fixtures/pdf.ts";
import { boxFont } from "../../../test/fixtures/pdf-fonts.ts";
import { utf16Hex } from "../../../test/fixtures/pdf-objects.ts";
import { contentOf, linesOf } from "../../../test/fixtures/pdfium.ts";

const inFont = (entries: string, shown: string) => (sheet) =>
  `BT ${sheet.use("Font", sheet.objects.add(`<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica ${entries} >>`))} 12 Tf 72 500 Td (${shown}) Tj ET`;

it("reads the names of mathematical glyphs and of ligatures", () => {
  const differences = "/Encoding << /Differences [65 /H11002 /H9262 /H11350 70 /summationdisplay /f_f_i] >>";
  expect(linesOf(contentOf(inFont(differences, "A5 Bg C3 F oGce")))).toEqual(["−5 μg ≥3 ∑ office"]);
});

it("gives no hyphen for a soft one that does not show", () => {
  const soft = [raw("/Span << /ActualText <FEFF00AD> >> BDC"), text(" ", { y: 300 }), raw("EMC")];
  expect(linesOf(contentOf([soft, text("indicates", { y: 300 })]))).toEqual(["indicates"]);
});

it("takes a mark's own text for its glyphs", () => {
  const marked = [raw("/Span << /ActualText (Th) >> BDC"), text("#", { y: 300 }), raw("EMC")];
  expect(linesOf(contentOf(marked))).toEqual(["Th"]);
});

it.each([
  ["thin stems and a wild declared width", 85, 400, false],
  ["thick stems and a small declared width", 140, 40, true],
  ["no stem to measure and a bold declared width", 380, 150, true],
  ["no stem to measure and a wild declared width", 380, 400, false],
])("judges a nameless font with %s", (_, stem, stemV, isBold) => {
  const { runs } = contentOf(text("little", { ink: [60, 0, 60 + stem, 700], stemV }));
  expect(runs.map(({ font }) => font.bold)).toEqual([isBold]);
});

it("reads a font's own superior figures as superscripts", () => {
  const read = (ink) => linesOf(contentOf(text("24", { ink })));
  expect([read([60, 330, 300, 700]), read([60, 0, 300, 700])]).toEqual([["²⁴"], ["24"]]);
});

it("reads old-style figures and small capitals that have private-use codes", () => {
  expect(linesOf(contentOf(text("F\uf769\uf773\uf768 \uf645\uf643\uf731\uf6dc")))).toEqual(["Fish 2011"]);
});

it("leaves out the letters that Acrobat sets as specks around a subscript", () => {
  const marker = text("B", { x: 80, ink: [0, 40, 64, 95], advance: 0 });
  expect(linesOf(contentOf([text("H"), marker])).join("")).toBe("H");
});

it("gives one hyphen for a glyph that is named as every kind of hyphen", () => {
  const map =
    "begincmap 1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfchar <2d> <002d00ad2010> endbfchar endcmap";
  const page = (sheet) => inFont(`/ToUnicode ${sheet.objects.stream(map)}`, "cut-off")(sheet);
  expect(linesOf(contentOf(page))).toEqual(["cut-off"]);
});

it("does not take American Typewriter, whose letters differ in width, for a font of code", () => {
  const isMonospace = (name: string) => contentOf(inFont(`/BaseFont /${name}`, "word")).runs[0].font.monospace;
  expect(["LucidaSans-Typewriter", "AmericanTypewriter"].map(isMonospace)).toEqual([true, false]);
});

it("reads a font whose codes are their own characters, as mPDF writes it", () => {
  const page = (sheet) => {
    const { objects } = sheet;
    const map =
      "begincmap 1 begincodespacerange <0000> <FFFF> endcodespacerange 1 beginbfrange <0000> <FFFF> <0000> endbfrange endcmap";
    const glyphs = Buffer.alloc(2 * 0x2100, Uint8Array.of(0, 1)).fill(0, 0, 2 * 0x21);
    const font = objects.add(`<< /Type /Font /Subtype /Type0 /BaseFont /Boxes /Encoding /Identity-H
      /ToUnicode ${objects.stream(map)} /DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Boxes /DW 540
      /CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> /CIDToGIDMap ${objects.stream(glyphs)}
      /FontDescriptor << /Type /FontDescriptor /FontName /Boxes /Flags 4 /FontFile2 ${objects.stream(boxFont())} >> >>] >>`);
    return `BT ${sheet.use("Font", font)} 12 Tf 72 500 Td <${utf16Hex("Größe Итого 5 €")}> Tj ET`;
  };
  expect(linesOf(contentOf(page))).toEqual(["Größe Итого 5 €"]);
});

it("keeps a bullet whose mark gives only a private-use character for it", () => {
  const marked = [raw("/Span << /ActualText <FEFFF0B7> >> BDC"), text("\uf0b7", { y: 300 }), raw("EMC")];
  expect(linesOf(contentOf(marked))).toEqual(["•"]);
});

it.each([
  [191, "i", 500, "fi"],
  [191, "i", 222, "i"],
  [76, "i", 600, "i"],
  [33, "\uf0de", 556, "fi"],
  [33, "\uf0de", 987, "⇒"],
])("reads glyph %i, mapped to %j and %i wide, as %s", (code, mapped, width, expected) => {
  const hex = code.toString(16).padStart(4, "0");
  const page = ({ objects, use }) => {
    const font = objects.add(`<< /Type /Font /Subtype /Type0 /BaseFont /Text /Encoding /Identity-H
      /ToUnicode ${objects.stream(`1 beginbfchar <${hex}> <${utf16Hex(mapped)}> endbfchar`)}
      /DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Text /DW ${width}
      /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> >>] >>`);
    return `BT ${use("Font", font)} 12 Tf 72 500 Td <${hex}> Tj ET`;
  };
  expect(linesOf(contentOf(page))).toEqual([expected]);
});

it("does not read a glyph that a font's map leaves out as the character of its number", () => {
  const entries = "3 beginbfchar <21> <0061> <22> <0062> <24> <0024> endbfchar";
  const simple = (sheet) => inFont(`/ToUnicode ${sheet.objects.stream(entries)}`, '!#"$')(sheet);
  expect(linesOf(contentOf(simple))).toEqual(["a\ufffdb$"]);

  const composite = ({ objects, use }) => {
    const font = objects.add(`<< /Type /Font /Subtype /Type0 /BaseFont /Boxes /Encoding /Identity-H
      /ToUnicode ${objects.stream("1 beginbfchar <0044> <0061> endbfchar")}
      /DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Boxes /DW 540
      /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>
      /CIDToGIDMap ${objects.stream(Buffer.alloc(0x100, Uint8Array.of(0, 1)))}
      /FontDescriptor << /Type /FontDescriptor /FontName /Boxes /Flags 4 /FontFile2 ${objects.stream(boxFont())} >> >>] >>`);
    return `BT ${use("Font", font)} 12 Tf 72 500 Td <004400200044002a> Tj ET`;
  };
  expect(linesOf(contentOf(composite))).toEqual(["a\ufffda\ufffd"]);
});

it.each(["t", "n", "r"])("reads \\%s in a standard font's string as a space", (letter) => {
  const page = ({ objects, use }) => {
    const font = objects.add("<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>");
    return `BT ${use("Font", font)} 12 Tf 72 500 Td (one\\${letter}two) Tj ET`;
  };
  expect(linesOf(contentOf(page))).toEqual(["one two"]);
});
