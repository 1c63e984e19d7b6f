import { WHITE } from "../core/color.ts";
import { holds, type Rect, rectOf, type Size } from "../core/geometry.ts";
import { MAX_DECODED_PIXELS } from "../core/limits.ts";
import type { EmbeddedJpeg, Pixels } from "../core/raster.ts";
import { Bitmap, FORMAT, render } from "./bitmap.ts";
import { colorOf } from "./color.ts";
import { keptBitmapOf, pictureKeysOf, twoColorsOf } from "./internals.ts";
import { readJpegFrame } from "./jpeg-frame.ts";
import { boundsOfObject, type Matrix, matrixOf } from "./matrix.ts";
import { listObjects, OBJECT_TYPE, type PageObject } from "./objects.ts";
import type { PdfPage } from "./page.ts";
import { shrinkBilevel, shrinkGrey } from "./shrink-grey.ts";

const INVISIBLE_TEXT = 3;
/** A share of the page's size by which the picture may miss its edges. */
const EDGE_SLACK = 0.003;
/** Any other key (a mask, a layer) changes how the picture is shown. */
const PLAIN_KEYS =
  /^(?:Type|Subtype|Name|Width|Height|BitsPerComponent|ColorSpace|Filter|Length|Interpolate|Intent|Metadata|StructParent)$/;
/** PDFium applies these when it decodes, where a JPEG decoder would not. */
const DECODING_KEYS = /^(?:Decode|DecodeParms|ImageMask)$/;
/** Device, calibrated and ICC-based grey and RGB. */
const PLAIN_COLOR_SPACES = [1, 2, 4, 5, 7];
const METADATA = { width: 0, height: 4, bitsPerPixel: 16, colorSpace: 20 };

/**
 * A scan's own picture, when that is all that a viewer shows. Taking it is several times faster than drawing the page.
 * The caller has checked that no annotation is painted over it.
 */
export function takeScanPicture(page: PdfPage, size: Size): EmbeddedJpeg | Pixels | undefined {
  const { engine } = page;
  const { api, scratch } = engine;
  const picture = findSolePicture(page);
  if (!picture) return undefined;
  const { handle } = picture;
  const rotation = rotationOf(matrixOf(engine, handle, picture.outer));
  const keys = pictureKeysOf(engine, handle).filter((key) => !PLAIN_KEYS.test(key));
  const filter = engine.readUtf8((buffer, length) => api.FPDFImageObj_GetImageFilter(handle, 0, buffer, length));
  if (rotation === undefined || !keys.every((key) => DECODING_KEYS.test(key))) return undefined;
  // Asking about a JPEG 2000 picture would decode it.
  if (filter === "JPXDecode" || api.FPDFImageObj_GetImageFilterCount(handle) > 1) return undefined;

  api.FPDFImageObj_GetImageMetadata(handle, page.handle, scratch);
  const field = (offset: number): number => engine.int(scratch + offset);
  const [width, height, bits] = [field(METADATA.width), field(METADATA.height), field(METADATA.bitsPerPixel)];
  const hasPlainColors = bits === 1 || PLAIN_COLOR_SPACES.includes(field(METADATA.colorSpace));
  if (!hasPlainColors || width * height > MAX_DECODED_PIXELS) return undefined;

  if (filter === "DCTDecode") {
    if (keys.length) return undefined;
    const jpeg = engine.readBytes((buffer, length) => api.FPDFImageObj_GetImageDataRaw(handle, buffer, length));
    const frame = readJpegFrame(jpeg);
    if (frame?.width !== width || frame.height !== height || frame.channels * 8 !== bits || bits > 24) return undefined;
    return {
      jpeg,
      channels: bits === 8 ? 1 : 3,
      size: { width, height },
      rotation,
      target: rotation % 180 ? { width: size.height, height: size.width } : size,
    };
  }
  if (bits === 0 || bits > 8 || rotation !== 0 || width < size.width || height < size.height) return undefined;
  if (bits === 1) return takeBilevel(page, handle, size);
  using bitmap = new Bitmap(engine, api.FPDFImageObj_GetBitmap(handle));
  return bitmap.format === FORMAT.grey ? shrinkGrey(bitmap, size) : undefined;
}

/** Drawing one dot has the page decode and keep the bits. Asked for them, PDFium would spread each to a byte first. */
function takeBilevel(page: PdfPage, picture: number, size: Size): Pixels | undefined {
  const { engine } = page;
  const [x, y] = [page.width / 2, page.height / 2];
  const dot = { left: x, top: y, right: x + 1, bottom: y + 1 };
  render(page, { width: 1, height: 1, region: dot, channels: 1, backdrop: WHITE, annotations: false });
  const kept = keptBitmapOf(engine, page.handle, picture);
  const fill = colorOf(engine, picture, engine.api.FPDFPageObj_GetFillColor);
  const colors = kept ? twoColorsOf(engine, kept, fill) : [];
  const isBlackOnWhite = colors.includes(0) && colors.includes(WHITE);
  return isBlackOnWhite ? shrinkBilevel(new Bitmap(engine, kept), size, colors.indexOf(0)) : undefined;
}

function findSolePicture(page: PdfPage): PageObject | undefined {
  const { api } = page.engine;
  const isPainted = ({ type, handle }: PageObject): boolean =>
    type !== OBJECT_TYPE.text || api.FPDFTextObj_GetTextRenderMode(handle) !== INVISIBLE_TEXT;
  const [picture, ...others] = listObjects(page).filter(isPainted);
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
