import { describe, expect, test } from "vitest";
import {
  annotation,
  box,
  group,
  layer,
  picture,
  raw,
  rule,
  text,
  textField,
  textWidth,
  times,
} from "../../test/fixtures/pdf.ts";
import { contentOf, linesOf } from "../../test/fixtures/pdfium.ts";

const WHITE = 0xffffff;
const AREA = [70, 285, 200, 306];
const word = (options?) => text("Subject", { y: 300, ...options });
const flat = (level, entries?) => ({ width: 4, height: 4, data: Buffer.alloc(16, level), entries });
const blended = (mode, item) => [
  ({ objects, use }) => `q ${use("ExtGState", objects.add(`<< /BM /${mode} >>`))} gs`,
  item,
  raw("Q"),
];
const GRADIENT =
  "<< /ShadingType 2 /ColorSpace /DeviceGray /Coords [0 0 612 0] /Function << /FunctionType 2 /Domain [0 1] /C0 [0] /C1 [0.3] /N 1 >> >>";
const gradient = ({ objects, use }) => `${use("Shading", objects.add(GRADIENT))} sh`;
const pattern = ({ objects, use }) =>
  `/Pattern cs ${use("Pattern", objects.add(`<< /PatternType 2 /Shading ${GRADIENT} >>`))} scn`;

const clear = ({ objects, use }) => `${use("ExtGState", objects.add("<< /ca 0 >>"))} gs`;
const ownLayerOff = (make) => (sheet) => {
  const reference = sheet.objects.add("<< /Type /OCG /Name (Draft) >>");
  sheet.layers.push({ reference, visible: false });
  return make(`/OC ${reference}`)(sheet);
};

function read(content, rotate = 0) {
  const page = contentOf({ content: [content, text("Visible")], rotate });
  return { lines: linesOf(page), hasHiddenText: page.hasHiddenText };
}

describe.each([0, 90])("on a page turned by %i degrees", (rotate) => {
  test.each([
    ["off the page", word({ x: 2000 })],
    ["above the page", word({ y: -50 })],
    ["white on blank paper", word({ color: WHITE })],
    ["nearly white on blank paper", word({ color: 0xfefefe })],
    ["white on a white box", [box(AREA, { fill: WHITE }), word({ color: WHITE })]],
    ["white on a white box that covers a dark one", [box(AREA), box(AREA, { fill: WHITE }), word({ color: WHITE })]],
    ["white, beside a rule", [rule([70, 301.5, 200, 301.5]), word({ color: WHITE })]],
    ["white, inside an outline", [raw("60 470 m 130 560 l 220 470 l h S"), word({ color: WHITE })]],
    ["white, across a rule", [rule([70, 297, 200, 297]), word({ color: WHITE })]],
    ["white and slanted", word({ color: WHITE, angle: 30 })],
    ["black on a black box", [box(AREA), word()]],
    ["under a black box", [word(), box(AREA)]],
    ["under a white box", [word(), box(AREA, { fill: WHITE })]],
    ["under two boxes that meet inside a letter", [word(), box([70, 285, 89, 306]), box([89, 285, 200, 306])]],
    ["slanted, under a box", [word({ angle: 30 }), box([60, 260, 130, 310])]],
    ["under a thick line", [word(), rule([70, 296, 200, 296], { width: 16 })]],
    ["under a thick, slightly crooked line", [word(), rule([60, 295, 200, 298], { width: 20 })]],
    ["under an opaque picture", [word(), picture(flat(0), AREA)]],
    ["under a box inside a form", [word(), group(box(AREA))]],
    ["inside a form, under a box", [group(word()), box(AREA)]],
    ["under a filled square annotation", [word(), annotation("Square", AREA, { entries: "/IC [0 0 0]" })]],
    ["under a stamp", [word(), annotation("Stamp", AREA, { appearance: box(AREA) })]],
    ["under an opaque form field", [word(), textField("cover", "", AREA, { appearance: box(AREA) })]],
    ["in a layer that is off", layer("Draft", false, word())],
    [
      "in a form that is painted clear",
      [raw("q"), clear, group(word(), undefined, "/Group << /S /Transparency >>"), raw("Q")],
    ],
    ["in a form in a layer that is off", layer("Draft", false, group(word()))],
    ["in a form that is itself a layer, and off", ownLayerOff((entries) => group(word(), undefined, entries))],
    [
      "in a form that is painted with no opacity",
      [raw("q"), clear, group(word(), undefined, "/Group << /S /Transparency >>"), raw("Q")],
    ],
    ["in a layer that is on, inside one that is off", layer("Outer", false, layer("Inner", true, word()))],
    ["white, on a dark box in a layer that is off", [layer("Draft", false, box(AREA)), word({ color: WHITE })]],
    ["invisible with no scan under it", word({ mode: 3 })],
    ["fully transparent", word({ opacity: 0 })],
    ["clipped away", [raw("q 400 0 50 50 re W n"), word(), raw("Q")]],
    ["outside its form's box", group(word(), [300, 0, 400, 100])],
    ["an OCR layer under a redaction", [picture(flat(230)), word({ mode: 3 }), box(AREA)]],
  ])("text is left out when it is %s", (_, content) => {
    expect(read(content, rotate)).toEqual({ lines: ["Visible"], hasHiddenText: true });
  });

  test.each([
    ["light on a dark box", [box(AREA), word({ color: WHITE })]],
    ["light on a dark picture", [picture(flat(20), AREA), word({ color: WHITE })]],
    ["light on a gradient", [gradient, word({ color: WHITE })]],
    ["light on a box filled with a pattern", [pattern, raw("60 480 150 30 re f"), word({ color: WHITE })]],
    [
      "light on a gradient made of thin strips",
      [times(22, (row) => box([70, 285 + row, 200, 286 + row], { fill: row })), word({ color: WHITE })],
    ],
    ["light on a thick curve", [raw("30 w 40 490 m 80 500 120 500 200 490 c S"), word({ color: WHITE })]],
    ["light on a dark box inside a form", [group(box(AREA)), word({ color: WHITE })]],
    ["white, with a dark outline", raw("q 1 g 0 G BT /F 11 Tf 2 Tr 72 492 Td (Subject) Tj ET Q")],
    ["painted with a pattern", [raw("q"), pattern, raw("BT /F 11 Tf 72 492 Td (Subject) Tj ET Q")]],
    ["a clip that a gradient shows through", [raw("q BT /F 11 Tf 7 Tr 72 492 Td (Subject) Tj ET"), gradient, raw("Q")]],
    ["light grey", word({ color: 0xdddddd })],
    ["under a translucent box", [word(), box(AREA, { opacity: 0.5 })]],
    ["under a box that multiplies", [word(), blended("Multiply", box(AREA, { fill: 0xffff00 }))]],
    ["under a form that multiplies", [word(), blended("Multiply", group(box(AREA, { fill: 0xffff00 })))]],
    ["under an outline", [word(), box(AREA, { stroke: 0 })]],
    ["under the hole of a frame", [word(), raw("50 460 200 70 re 60 470 180 50 re f*")]],
    ["under a picture's transparent part", [word(), picture(flat(0, "/Mask [0 0]"), AREA)]],
    ["under a box in a layer that is off", [word(), layer("Redactions", false, box(AREA))]],
    ["under a highlight", [word(), annotation("Highlight", AREA, { entries: "/C [1 1 0]" })]],
    ["under a hidden annotation", [word(), annotation("Stamp", AREA, { appearance: box(AREA), hidden: true })]],
    ["under a clear form field", [word(), textField("name", "", AREA)]],
    ["struck through", [word(), rule([70, 296, 200, 296], { width: 1 })]],
    ["in a layer that is on", layer("Notes", true, word())],
    ["an OCR layer over a scan", [picture(flat(230)), word({ mode: 3 })]],
    ["an OCR layer under a scan", [word(), picture(flat(230))]],
  ])("text stays when it is %s", (_, content) => {
    expect(read(content, rotate)).toEqual({ lines: ["Subject", "Visible"], hasHiddenText: false });
  });
});

test("a white digit on a dark glyph stays", () => {
  const badge = [text("■", { y: 310, x: 66, size: 40 }), text("7", { y: 300, color: WHITE })];
  expect(read(badge).lines).toEqual(["■", "7", "Visible"]);
});

test("only the covered words of a line go", () => {
  const [left, right] = ["Paid to ", "Paid to Jane Roe"].map((start) => 72 + textWidth(start));
  const { lines } = read([text("Paid to Jane Roe in full", { y: 300 }), box([left, 288, right, 304])]);
  expect(lines[0].replace(/ +/g, " ")).toBe("Paid to in full");
});

test("only the part of a line that is off the page goes", () => {
  expect(read(text("Inside Outside", { y: 300, x: 614 - textWidth("Inside ") })).lines[0]).toBe("Inside");
});

test("only the part of a line that a clip cuts off goes", () => {
  const clip = raw(`q 0 0 ${69 + textWidth("Inside ")} 792 re W n`);
  expect(read([clip, text("Inside Outside", { y: 300 }), raw("Q")]).lines[0]).toBe("Inside");
});

test("text outside the crop box is off the page", () => {
  const page = contentOf({ content: [text("Kept"), word()], entries: "/CropBox [0 600 612 792]" });
  expect(linesOf(page)).toEqual(["Kept"]);
});

test("white spaces are not reported as hidden text", () => {
  expect(read(text("   ", { y: 300, color: WHITE })).hasHiddenText).toBe(false);
});
