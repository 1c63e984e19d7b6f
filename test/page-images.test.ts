// Which pages the extractor draws, and how they share the pixels.
import * as fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { extract, markerOf, summaryOf } from "./fixtures/extract.ts";
import { formFanOut } from "./fixtures/hard-pdfs.ts";
import { decode, isDark, isRed } from "./fixtures/images.ts";
import {
  annotation,
  box,
  buildPdf,
  FILLER,
  prose,
  scan,
  signatureField,
  text,
  textField,
  times,
} from "./fixtures/pdf.ts";

const AREA = [100, 300, 300, 340];
const LINES = times(30, () => FILLER);
const scanned = await scan(
  text(
    times(80, () => `${FILLER} ${FILLER}`),
    { x: 20, y: 30, size: 7.5 },
  ),
  { dpi: 200 },
);
const lines = (count, make, options?) => text(times(count, make), options);
const sizesOf = ({ images }) => Promise.all(images.map(decode));
const pixelsOf = (sizes) => sizes.reduce((sum, { width, height }) => sum + width * height, 0);
const shift = (line) => line.replace(/[a-z]/gi, (letter) => String.fromCharCode(letter.charCodeAt(0) - 29));
const NOISE = "i1l ;:' rn~ Iljt ^w,. xq7z ,,l1 fJ' ~~a tHe# |ii| cJq .;r lI1' wv^ zxk";

describe("verdicts", () => {
  /** Beside a page of text, so that the result has markers. */
  const judge = async (page, request?) => {
    const result = await extract(buildPdf([page, prose("Other")]), request);
    return { marker: markerOf(result, 1), images: result.images.length, text: result.text };
  };

  test.each([
    ["good text", prose("Title")],
    ["dot leaders", lines(20, (row) => `Chapter ${row + 1} ${". ".repeat(50)} ${row * 7 + 1}`)],
    ["numbers", lines(20, (row) => times(8, (column) => (row * 7919 + column * 104.73).toFixed(2)).join("   "))],
    ["Japanese", lines(12, () => "四半期報告書には各地域の注文と配送と支払いが記載されています。")],
    ["text and a small picture", [prose("Title"), box([400, 400, 460, 460], { fill: 0x3366cc })]],
    ["text and an empty signature field", [prose("Title"), signatureField("sign", AREA)]],
    ["text and a hidden stamp", [prose("Title"), annotation("Stamp", AREA, { appearance: box(AREA), hidden: true })]],
  ])("a page of %s is never drawn", async (_, page) => {
    expect(await judge(page)).toMatchObject({ marker: "<!-- page 1 -->", images: 0 });
  });

  test("a blank page is not drawn", async () => {
    expect(await judge([])).toMatchObject({ marker: "<!-- page 1: blank -->", images: 0 });
  });

  test.each([
    ["little text", text("Appendix"), /little text/, "Appendix"],
    ["a scan", scanned, /scanned/, ""],
    ["a scan with a long stamp", [scanned, lines(4, () => FILLER, { y: 750, size: 7 })], /scanned/, FILLER],
    ["a sound OCR layer", [scanned, text(LINES, { mode: 3 })], /OCR layer/, FILLER],
    ["a signature", [prose("Title"), signatureField("sign", AREA, "Signed")], /signature/, "Title"],
    ["a stamp", [prose("Title"), annotation("Stamp", AREA, { appearance: box(AREA) })], /stamp/, "Title"],
    ["ink", [prose("Title"), annotation("Ink", AREA)], /ink/, "Title"],
  ])("a page with %s is drawn, keeps its text, and says why", async (_, page, reason, kept) => {
    const { marker, images, text } = await judge(page);
    expect(marker).toMatch(reason);
    expect(marker).toContain("see image 1");
    expect(images).toBe(1);
    expect(text.split("<!-- page 2")[0]).toContain(kept);
  });

  test.each([
    ["unmapped glyphs", text(LINES, { font: "unmapped" })],
    ["shifted codes", text(LINES.map(shift))],
    ["OCR noise", [scanned, lines(30, () => NOISE, { mode: 3 })]],
  ])("a page of %s is drawn, and its text is withheld", async (_, page) => {
    const { text, images } = await judge(page);
    expect(text).toMatch(/<!-- page 1: .*garbled.*see image 1 -->\n\n<!-- page 2/);
    expect(images).toBe(1);
  });

  test("minTextChars decides what is little text", async () => {
    expect((await judge(text("Twelve chars"), { minTextChars: 12 })).images).toBe(0);
    expect((await judge(text("Twelve chars"), { minTextChars: 13 })).images).toBe(1);
  });
});

describe("images", () => {
  test("markers say which image is which page, and the summary what is lost without them", async () => {
    const square = (fill) => box([100, 100, 400, 400], { fill });
    const result = await extract(buildPdf([prose("One"), [text("Two"), square(0xff0000)], prose("Three"), scanned]));
    expect([2, 4].map((page) => markerOf(result, page).match(/image \d/)[0])).toEqual(["image 1", "image 2"]);
    expect((await sizesOf(result)).map((image) => image.find(isRed) !== undefined)).toEqual([true, false]);
    expect(summaryOf(result)).toContain("unread if no images arrived: page 4");
  });

  test("form fields are drawn", async () => {
    const [image] = await sizesOf(
      await extract(buildPdf([textField("a", "b", AREA, { appearance: box(AREA, { fill: 0xff0000 }) })])),
    );
    expect(image.find(isRed)).toBeDefined();
  });

  test("blank margins go, a small mark far from the rest stays, and nothing is distorted", async () => {
    const page = await scan([box([200, 200, 300, 300], { fill: 0xff0000 }), box([480, 560, 483, 563])], {
      color: true,
    });
    const [image] = await sizesOf(await extract(buildPdf([page])));
    const [left, top, right, bottom] = image.find(isRed);
    expect(Math.max(left, top)).toBeLessThan(0.05);
    expect(((right - left) * image.width) / ((bottom - top) * image.height)).toBeCloseTo(1, 1);
    expect(Math.min(...image.find(isDark).slice(2))).toBeGreaterThan(0.95);
  });
});

describe("the pixel budget", () => {
  test("a page takes about 1,000,000 pixels at most, however many are allowed", async () => {
    const pixels = pixelsOf(await sizesOf(await extract(buildPdf([scanned]), { maxPixels: 50_000_000 })));
    expect(pixels).toBeGreaterThan(500_000);
    expect(pixels).toBeLessThanOrEqual(1_000_000);
  });

  test("rather than go under 100,000 pixels a page, it shows scans first and names the rest", async () => {
    const result = await extract(buildPdf([text("Cover"), scanned, scanned, scanned]), { maxPixels: 250_000 });
    const sizes = await sizesOf(result);
    expect(sizes.map((size) => pixelsOf([size]) > 99_000)).toEqual([true, true]);
    expect([1, 2, 3, 4].map((page) => markerOf(result, page).includes("see image"))).toEqual([
      false,
      true,
      true,
      false,
    ]);
    expect(summaryOf(result)).toMatch(/no image: page 4 .*no image: page 1 /);
    expect(result.metadata.imagesTruncated).toBe(true);
  });

  test("a signed page gets only what the scans leave over", async () => {
    const pdf = buildPdf([[prose("Signed"), annotation("Ink", AREA)], scanned]);
    expect(markerOf(await extract(pdf, { maxPixels: 300_000 }), 1)).toContain("not shown");
    expect(markerOf(await extract(pdf, { maxPixels: 2_000_000 }), 1)).toContain("see image 1");
  });

  test("what a nearly empty page leaves goes to the rest", async () => {
    const [, full] = await sizesOf(await extract(buildPdf([text("Cover"), scanned]), { maxPixels: 800_000 }));
    expect(pixelsOf([full])).toBeGreaterThan(500_000);
  });

  test("for any pages and budget, it is kept, no side passes 10,000, and each page is shown or named", async () => {
    const side = fc.oneof(fc.integer({ min: 1, max: 14_400 }), fc.constantFrom(1, 3, 612, 14_400));
    const page = fc.record({
      size: fc.tuple(side, side),
      rotate: fc.constantFrom(0, 90),
      ink: fc.integer({ min: 5, max: 100 }),
    });
    const budget = fc.oneof(fc.integer({ min: 1, max: 2000 }), fc.integer({ min: 1, max: 3_000_000 }));
    const property = fc.asyncProperty(
      fc.array(page, { minLength: 1, maxLength: 5 }),
      budget,
      async (pages, maxPixels) => {
        const specs = pages.map(({ size, rotate, ink }) => ({
          size,
          rotate,
          content: box([0, 0, ...size.map((n) => (n * ink) / 100)]),
        }));
        const onImageExtractionError = vi.fn();
        const result = await extract(buildPdf([...specs, prose("Text")]), { maxPixels, onImageExtractionError });
        const sizes = await sizesOf(result);
        expect(onImageExtractionError).not.toHaveBeenCalled();
        expect(pixelsOf(sizes)).toBeLessThanOrEqual(maxPixels);
        expect(Math.max(...sizes.flatMap(({ width, height }) => [width, height]))).toBeLessThanOrEqual(10_000);
        expect(sizes).toHaveLength(Math.min(pages.length, Math.max(1, Math.floor(maxPixels / 100_000))));
        expect(result.text.match(/see image|not shown/g)).toHaveLength(pages.length);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe("when drawing fails", () => {
  /** An appearance is parsed only to be drawn. */
  const undrawable = annotation("Stamp", AREA, { appearance: formFanOut });

  test("the host is told, and the text and the other images come back", async () => {
    const onImageExtractionError = vi.fn();
    const result = await extract(buildPdf([[text("Kept"), undrawable], scanned]), { onImageExtractionError });
    expect(onImageExtractionError).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ code: "limit" }));
    expect(result.text).toContain("Kept");
    expect(summaryOf(result)).toContain("page 1 (drawing failed)");
    expect(markerOf(result, 2)).toContain("see image 1");
  });

  test("its share of the pixels goes to a page that waits for what is left", async () => {
    const signed = [prose("Signed"), annotation("Stamp", AREA, { appearance: box(AREA) })];
    const result = await extract(buildPdf([[text("Kept"), undrawable], signed]), { maxPixels: 150_000 });
    expect(markerOf(result, 2)).toContain("see image 1");
  });

  test("with no text and no image either, it is an error with its cause", async () => {
    await expect(extract(buildPdf([undrawable]))).rejects.toMatchObject({
      message: "PDF image extraction failed with no extractable text.",
      cause: { code: "limit" },
    });
  });
});
