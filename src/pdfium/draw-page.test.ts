import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { makeFolder } from "../../test/fixtures/cli.ts";
import { decode, isDark, isRed } from "../../test/fixtures/images.ts";
import {
  annotation,
  box,
  buildPdf,
  layer,
  link,
  picture,
  raw,
  scanPixels,
  text,
  textField,
} from "../../test/fixtures/pdf.ts";
import { boxFont } from "../../test/fixtures/pdf-fonts.ts";
import { compiled, engine, openPage } from "../../test/fixtures/pdfium.ts";
import { WHOLE_PAGE } from "../core/geometry.ts";
import { openPdf } from "../extract/open-pdf.ts";
import { drawPage } from "./draw-page.ts";
import { Engine } from "./engine.ts";
import { PdfFile } from "./file.ts";
import { readPageContent } from "./read-page.ts";
import { SystemFont } from "./system-font.ts";

const REQUEST = { page: 1, box: WHOLE_PAGE, maxPixels: 200_000, maxSide: 10_000 };
const AREA = [306, 396, 459, 594];
const MARK = box([61.2, 79.2, 183.6, 158.4]);
const red = box(AREA, { fill: 0xff0000 });
const near = (edges) => edges.map((edge) => expect.closeTo(edge, 1.7));
const font = new SystemFont(engine, []);

async function show(page, options?) {
  using document = await openPdf(buildPdf([page]));
  return await decode(await document.draw(1, { maxPixels: 200_000, ...options }));
}

describe.each(["jpeg", "raw", "bilevel"])("a %s scan", async (format) => {
  const pixels = await scanPixels(MARK, { format });
  const scan = picture(pixels);

  test.each([
    [0, [0.1, 0.1, 0.3, 0.2]],
    [90, [0.8, 0.1, 0.9, 0.3]],
    [180, [0.7, 0.8, 0.9, 0.9]],
    [270, [0.1, 0.7, 0.2, 0.9]],
  ])("is shown as a viewer shows it on a page turned by %i degrees", async (rotate, place) => {
    const image = await show({ content: scan, rotate });
    expect(image.find(isDark)).toEqual(near(place));
    expect(image.width / image.height).toBeCloseTo(rotate % 180 ? 792 / 612 : 612 / 792, 2);
  });

  test.each([
    ["a redaction", red],
    ["a stamp", annotation("Stamp", AREA, { appearance: red })],
    ["a form field", textField("field", "", AREA, { appearance: red })],
    ["a second picture", picture({ width: 1, height: 1, channels: 3, data: Buffer.from([255, 0, 0]) }, AREA)],
  ])("keeps %s that is drawn over it", async (_, item) => {
    expect((await show([scan, item])).find(isRed)).toEqual(near([0.5, 0.5, 0.75, 0.75]));
  });

  test.each([
    ["mirrored", picture(pixels, [612, 0, 0, 792]), [0.7, 0.1, 0.9, 0.2]],
    ["on half of the page", picture(pixels, [0, 0, 306, 792]), [0.05, 0.1, 0.15, 0.2]],
    ["clipped", [raw("0 0 122.4 792 re W n"), scan], [0.1, 0.1, 0.2, 0.2]],
    ["cropped", { content: scan, entries: "/CropBox [0 396 306 792]" }, [0.2, 0.2, 0.6, 0.4]],
    ["inverted", picture({ ...pixels, entries: "/Decode [1 0]" }), [0, 0, 1, 1]],
    ["in a layer that is off", layer("Scan", false, scan), undefined],
  ])("is shown as a viewer shows it when %s", async (_, page, place) => {
    expect((await show(page)).find(isDark)).toEqual(place && near(place));
  });

  test("gives a region at the size asked for", async () => {
    const image = await show(scan, { box: [0, 0, 0.4, 0.4] });
    expect(image.find(isDark)).toEqual(near([0.25, 0.25, 0.75, 0.5]));
    expect(image.width * image.height).toBeGreaterThan(195_000);
  });
});

describe("a scan of one bit a pixel", async () => {
  const pixels = await scanPixels([MARK, text("Received on 4 May", { y: 400 })], { format: "bilevel", dpi: 151 });
  const flipped = { ...pixels, data: pixels.data.map((byte) => ~byte) };
  const draw = (content, request = REQUEST) => {
    using file = openPage(content);
    return drawPage(file, request, font);
  };

  test.each([
    ["black on white", picture(pixels)],
    ["stored inverted", picture({ ...flipped, entries: "/Decode [1 0]" })],
    ["a stencil", picture({ ...pixels, isStencil: true })],
    ["a stencil stored inverted", picture({ ...flipped, isStencil: true, entries: "/Decode [1 0]" })],
  ])("that is %s gives the same pixels as one of a byte a pixel", (_, content) => {
    const { width, height } = pixels;
    const bitAt = (at) =>
      pixels.data[Math.floor(at / width) * Math.ceil(width / 8) + ((at % width) >> 3)] << ((at % width) & 7);
    const bytes = new Uint8Array(width * height).map((_, at) => (bitAt(at) & 128 ? 255 : 0));
    const [taken, expected] = [draw(content), draw(picture({ width, height, data: bytes }))];
    expect([taken.channels, taken.width, taken.height]).toEqual([1, expected.width, expected.height]);
    expect(Buffer.compare(taken.data, expected.data)).toBe(0);
  });

  test("keeps the colour of a stencil", async () => {
    const image = await show([
      raw("1 0 0 rg"),
      picture({ ...(await scanPixels(MARK, { format: "bilevel" })), isStencil: true }),
    ]);
    expect(image.find(isRed)).toEqual(near([0.1, 0.1, 0.3, 0.2]));
  });

  test("keeps a shade that stands for black", () => {
    expect(Math.min(...new Set(draw(picture({ ...pixels, entries: "/Decode [0.5 1]" })).data))).toBeCloseTo(127, -1);
  });
});

test("a JPEG is taken directly under an OCR layer and links, and is only a part of a page with visible text", async () => {
  const pixels = await scanPixels(MARK);
  const jpegOf = (...items) => {
    using file = openPage([picture(pixels), items]);
    const { jpeg, isPart } = drawPage(file, REQUEST, font);
    return isPart ? undefined : jpeg;
  };
  expect(Buffer.compare(jpegOf(text("OCR", { mode: 3 }), link(AREA, "https://example.com")), pixels.data)).toBe(0);
  expect(jpegOf(text("Approved"))).toBeUndefined();
});

test("only a JPEG with one scan goes to the native decoder", async () => {
  const pixels = await scanPixels(MARK, { color: true });
  const isTaken = (data) => {
    using file = openPage(picture({ ...pixels, data }));
    return "jpeg" in drawPage(file, REQUEST, font);
  };
  const oneChannelFirst = Buffer.from(pixels.data);
  oneChannelFirst.write("\x00\x08\x01\x01\x00\x00\x3f\x00", oneChannelFirst.indexOf("ffda", 0, "hex") + 2, "latin1");
  const progressive = await sharp(pixels.data).jpeg({ progressive: true }).toBuffer();
  expect([pixels.data, oneChannelFirst, progressive].map(isTaken)).toEqual([true, false, false]);
});

test("a JPEG that is cut short is shown as far as it goes", async () => {
  const pixels = await scanPixels(MARK);
  const image = await show(picture({ ...pixels, data: pixels.data.subarray(0, pixels.data.length * 0.7) }));
  expect(image.find(isDark).slice(0, 2)).toEqual([expect.any(Number), expect.closeTo(0.1, 1.7)]);
});

describe("CJK text whose font the file only names", () => {
  const pdf = buildPdf([text("日本語", { font: "not-embedded", size: 60 })]);

  async function drawTwice(fonts) {
    using folder = makeFolder(fonts);
    const fresh = await Engine.start(compiled);
    const systemFont = new SystemFont(fresh, [folder.path]);
    using file = new PdfFile(fresh, pdf);
    systemFont.withhold(file, () => readPageContent(file, 1));
    return [drawPage(file, REQUEST, systemFont), drawPage(file, REQUEST, systemFont)];
  }

  test("is said to be missing from each image where the machine has no such font", async () => {
    for (const { remark } of await drawTwice({})) expect(remark).toMatch(/no font/);
  });

  test("is drawn with an installed font", async () => {
    for (const { remark, data } of await drawTwice({ "NotoSansCJK-Regular.ttc": boxFont() })) {
      expect(remark).toBeUndefined();
      expect(data.includes(0)).toBe(true);
    }
  });
});
