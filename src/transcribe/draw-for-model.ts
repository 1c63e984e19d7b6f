import { type Box, startAround } from "../core/geometry.ts";
import type { PageImage } from "../core/page.ts";
import type { Document, DrawOptions } from "../extract/document.ts";

/** About 2,000 tokens. Past that, models shrink the image again and zooming reads better. */
const MODEL_SIZE = { maxSide: 1600, maxPixels: 2_000_000 };
/** Some providers reject a thinner image, or misread it. */
const MIN_SIDE = 200;
const TOO_LONG = "too long to be legible in one image: view it in parts, by box";

/**
 * Draws a page or a region at the size that a vision model reads best. A thin strip gets its surroundings too.
 * At that size even noise is a JPEG of about 2 MB, so the four pages of a call stay far under 25 MB.
 */
export async function drawForModel(document: Document, page: number, options: DrawOptions = {}): Promise<PageImage> {
  const sized = { ...MODEL_SIZE, ...options };
  const image = await document.draw(page, sized);
  if (Math.min(image.width, image.height) >= MIN_SIDE) return image;
  const widened = await document.draw(page, { ...sized, trim: false, box: widen(image) });
  if (widened.width >= MIN_SIDE) return widened;
  return { ...widened, remark: [widened.remark, TOO_LONG].filter(Boolean).join(", ") };
}

function widen({ box, width, height }: PageImage): Box {
  const [left, right] = widenSpan(box[0], box[2], width);
  const [top, bottom] = widenSpan(box[1], box[3], height);
  return [left, top, right, bottom];
}

function widenSpan(start: number, end: number, pixels: number): [number, number] {
  if (pixels >= MIN_SIDE) return [start, end];
  // The spare twentieth makes up for rounding.
  const length = Math.min(1, (1.05 * (end - start) * MIN_SIDE) / pixels);
  const from = startAround((start + end) / 2, length, 1);
  return [from, Math.min(1, from + length)];
}
