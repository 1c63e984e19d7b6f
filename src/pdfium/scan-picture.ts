import { WHITE } from "../core/color.ts";
import { holds, type Rect, rectOf, type Size } from "../core/geometry.ts";
import type { EmbeddedJpeg, Pixels } from "../core/raster.ts";
import { Bitmap, FORMAT, render } from "./bitmap.ts";
import { colorOf } from "./color.ts";
import { keptBitmapOf, twoColorsOf } from "./internals.ts";
import { boundsOfObject, type Matrix, matrixOf } from "./matrix.ts";
import { OBJECT_TYPE, type PageObject } from "./objects.ts";
import type { PdfPage } from "./page.ts";
import { readPlainPicture } from "./plain-picture.ts";
import { type Factors, shrinkBilevel, shrinkGrey } from "./shrink-grey.ts";

const INVISIBLE_TEXT = 3;
/** A share of the page's size by which the picture may miss its edges. */
const EDGE_SLACK = 0.003;

/**
 * A scan's own picture, when that is all that a viewer shows. Taking it is several times faster than drawing the page.
 * The caller has checked that no annotation is painted over it.
 */
export function takeScanPicture(page: PdfPage, objects: PageObject[], size: Size): EmbeddedJpeg | Pixels | undefined {
  const { engine } = page;
  const picture = findSolePicture(page, objects);
  if (!picture) return undefined;
  const { handle } = picture;
  const rotation = rotationOf(matrixOf(engine, handle, picture.outer));
  const stored = readPlainPicture(page, handle);
  if (rotation === undefined || !stored) return undefined;
  if ("jpeg" in stored)
    return {
      ...stored,
      rotation,
      target: rotation % 180 ? { width: size.height, height: size.width } : { width: size.width, height: size.height },
    };

  const { width, height, bits } = stored;
  if (bits === 0 || bits > 8 || rotation !== 0 || width < size.width || height < size.height) return undefined;
  const factors = { across: wholeFactor(width, size.width), down: wholeFactor(height, size.height) };
  if (bits === 1) return takeBilevel(page, handle, factors);
  using bitmap = new Bitmap(engine, engine.api.FPDFImageObj_GetBitmap(handle));
  return bitmap.format === FORMAT.grey ? shrinkGrey(bitmap, factors) : undefined;
}

/** The largest that leaves at least about `to`. Whole pixels blur least, as the picture will be resized again. */
const wholeFactor = (from: number, to: number): number => Math.floor(from / to + 0.25);

/** Drawing one dot has the page decode and keep the bits. Asked for them, PDFium would spread each to a byte first. */
function takeBilevel(page: PdfPage, picture: number, factors: Factors): Pixels | undefined {
  const { engine } = page;
  const [x, y] = [page.width / 2, page.height / 2];
  const dot = { left: x, top: y, right: x + 1, bottom: y + 1 };
  render(page, { width: 1, height: 1, region: dot, channels: 1, backdrop: WHITE, annotations: false });
  const kept = keptBitmapOf(engine, page.handle, picture);
  const fill = colorOf(engine, picture, engine.api.FPDFPageObj_GetFillColor);
  return kept ? shrinkBilevel(new Bitmap(engine, kept), factors, twoColorsOf(engine, kept, fill)) : undefined;
}

function findSolePicture(page: PdfPage, objects: PageObject[]): PageObject | undefined {
  const { api } = page.engine;
  const isPainted = ({ type, handle }: PageObject): boolean =>
    type !== OBJECT_TYPE.text || api.FPDFTextObj_GetTextRenderMode(handle) !== INVISIBLE_TEXT;
  const [picture, ...others] = objects.filter(isPainted);
  if (picture?.type !== OBJECT_TYPE.image || others.length || picture.layer) return undefined;
  const slack = EDGE_SLACK * Math.min(page.width, page.height);
  const isPage = (rect: Rect): boolean => holds(rect, rectOf(page), slack) && holds(rectOf(page), rect, slack);
  const isUnclipped = api.FPDFClipPath_CountPaths(api.FPDFPageObj_GetClipPath(picture.handle)) < 1;
  const isPlain = isUnclipped && !api.FPDFPageObj_HasTransparency(picture.handle);
  return isPlain && isPage(boundsOfObject(page.engine, picture.handle, picture.outer)) ? picture : undefined;
}

/** Degrees clockwise, or undefined for a mirrored or slanted picture. */
function rotationOf({ a, b, c, d }: Matrix): number | undefined {
  if (b === 0 && c === 0 && a * d < 0) return a > 0 ? 0 : 180;
  if (a === 0 && d === 0 && b * c > 0) return b > 0 ? 90 : 270;
  return undefined;
}
