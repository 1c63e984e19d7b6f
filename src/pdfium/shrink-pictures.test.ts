import { createEngine } from "clawpdf";
import sharp from "sharp";
import { describe, expect, test, vi } from "vitest";
import { box, buildPdf, group, picture, prose, raw, scanPixels, text, times } from "../../test/fixtures/pdf.ts";
import { engine, openPage } from "../../test/fixtures/pdfium.ts";
import { sumOf } from "../core/collections.ts";
import { WHOLE_PAGE } from "../core/geometry.ts";
import { openPdf } from "../extract/open-pdf.ts";
import { Bitmap } from "./bitmap.ts";
import { drawPage } from "./draw-page.ts";
import { SystemFont } from "./system-font.ts";

const REQUEST = { page: 1, box: WHOLE_PAGE, maxPixels: 612 * 792, maxSide: 10_000 };
const font = new SystemFont(engine, []);
const sheet = [box([60, 300, 250, 420], { fill: 0x2050c0 }), prose("Received on 4 May")];
const stamp = text("ABC-000123", { x: 480, y: 770 });
const place = (matrix, item) => [raw(`q ${matrix} cm`), item, raw("Q")];

function draw(page, request = REQUEST) {
  using file = openPage(page);
  return drawPage(file, request, font);
}

/** How far pixels are from those of an untouched PDFium, as a share of all the ink there. */
async function errorOf({ data }, page) {
  await using plain = await createEngine();
  await using document = await plain.open(buildPdf([page]));
  const expected = document
    .page(1)
    .render({ dpi: 72 })
    .rgba.filter((_, at) => at % 4 < 3);
  expect(data.length).toBe(expected.length);
  let error = 0;
  for (const [at, level] of expected.entries()) error += Math.abs(level - data[at]);
  return error / sumOf([...expected], (level) => 255 - level);
}

describe("a large picture is shrunk first, and looks as PDFium alone draws it", async () => {
  const [bits, grey] = await Promise.all(["bilevel", "raw"].map((format) => scanPixels(sheet, { format, dpi: 221 })));
  const stencil = { ...bits, isStencil: true };
  const masked = (key, mask) => (paper) => {
    const dictionary = `/Subtype /Image /Width ${bits.width} /Height ${bits.height} /BitsPerComponent 1 ${mask}`;
    const entries = `/${key} ${paper.objects.stream(bits.data, dictionary)}`;
    return picture({ width: 1, height: 1, channels: 3, data: Buffer.from([200, 0, 0]), entries })(paper);
  };

  test.each([
    ["black and white", picture(bits)],
    ["white on black", picture({ ...bits, entries: "/Decode [1 0]" })],
    ["grey", picture(grey)],
    ["on a turned page", { content: picture(bits), rotate: 90 }],
    ["off the grid of pixels", picture(bits, [20.3, 30.6, 580.2, 700.9])],
    [
      "a coloured stencil on a coloured page",
      [box([0, 0, 612, 792], { fill: 0xffffe0 }), raw("1 0 0 rg"), picture(stencil)],
    ],
    ["askew", place("0.999 0.03 -0.03 0.999 0 0", picture(bits))],
    ["a mask", masked("Mask", "/ImageMask true")],
    ["a soft mask", masked("SMask", "/ColorSpace /DeviceGray /Decode [1 0]")],
    ["clipped in a form", group(picture(bits), [0, 0, 400, 400])],
    ["used at two sizes", [picture(bits, [400, 500, 500, 630]), place("1 0 0 1 0 300", picture(stencil))]],
  ])("when it is %s", async (_, item) => {
    const page = item.content ? item : [item, stamp];
    using copy = vi.spyOn(Bitmap, "of");
    expect(await errorOf(draw(page), page)).toBeLessThan(0.05);
    expect(copy).toHaveBeenCalled();
  });

  test("unless little of it shows, or it is enlarged", () => {
    using copy = vi.spyOn(Bitmap, "of");
    draw(group(picture(bits), [0, 0, 100, 100]));
    draw(picture(bits), { ...REQUEST, box: [0, 0, 0.3, 0.3] });
    expect(copy).not.toHaveBeenCalled();
  });

  test("and both bitmaps are freed", () => {
    using file = openPage([picture(grey), stamp]);
    const drawOften = (count) => times(count, () => drawPage(file, REQUEST, font).width);
    drawOften(2);
    const before = engine.heapBytes;
    drawOften(Math.ceil(before / REQUEST.maxPixels));
    expect(engine.heapBytes).toBe(before);
  }, 60_000);
});

test("a scan keeps the marks on its last row and column", () => {
  const [width, height] = [2000, 2591];
  const data = new Uint8Array(width * height).map((_, at) =>
    at % width === width - 1 || at >= width * (height - 1) ? 0 : 255,
  );
  const taken = draw(picture({ width, height, data }));
  expect(taken.channels).toBe(1);
  expect([taken.data[taken.width - 1], taken.data.at(-taken.width)]).not.toContain(255);
});

describe.each([false, true])("a large JPEG among other things (colour: %s)", async (color) => {
  const jpeg = await scanPixels(sheet, { color });

  test.each([
    ["under a stamp", [picture(jpeg), stamp]],
    ["over text", [text("Covered", { y: 600, size: 90 }), picture(jpeg, [20, 20, 580, 750])]],
    ["mirrored and clipped", group(picture(jpeg, [612, 0, 0, 792]), [200, 0, 612, 500])],
    ["on a turned page", { content: [picture(jpeg), stamp], rotate: 270 }],
  ])("is decoded natively, and looks the same %s", async (_, page) => {
    expect(draw(page)).toMatchObject({ isPart: true });
    using document = await openPdf(buildPdf([page]));
    expect(await errorOf(await document.rasterize(1, REQUEST), page)).toBeLessThan(0.15);
  });

  test("has all its pixels again for a closer look", async () => {
    using file = openPage([picture(jpeg), stamp]);
    const close = { ...REQUEST, box: [0, 0, 0.3, 0.3] };
    const before = drawPage(file, close, font);
    drawPage(file, { ...REQUEST, decoded: { width: 1, height: 1, channels: 1, data: Buffer.from([0]) } }, font);
    expect(Buffer.compare(drawPage(file, close, font).data, before.data)).toBe(0);
  });

  test("is left to PDFium when it is progressive or inverted", async () => {
    const data = await sharp(jpeg.data)
      .toColourspace(color ? "srgb" : "b-w")
      .jpeg({ progressive: true })
      .toBuffer();
    for (const change of [{ data }, { entries: `/Decode [${color ? "1 0 1 0 1 0" : "1 0"}]` }])
      expect(draw([picture({ ...jpeg, ...change }), stamp])).not.toHaveProperty("jpeg");
  });
});
