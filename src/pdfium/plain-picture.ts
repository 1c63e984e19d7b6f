import type { Size } from "../core/geometry.ts";
import { MAX_DECODED_PIXELS } from "../core/limits.ts";
import type { EmbeddedJpeg } from "../core/raster.ts";
import { pictureKeysOf } from "./internals.ts";
import { readJpegFrame } from "./jpeg-frame.ts";
import type { PdfPage } from "./page.ts";

/** Any other key (a mask, a layer) changes how the picture is shown. `ColorTransform` counts only in `DecodeParms`. */
const PLAIN_KEYS =
  /^(?:Type|Subtype|Name|Width|Height|BitsPerComponent|ColorSpace|Filter|Length|Interpolate|Intent|Metadata|StructParent|ImageName|ColorTransform)$/;
/** PDFium applies these when it decodes, where a JPEG decoder would not. */
const DECODING_KEYS = /^(?:Decode|DecodeParms|ImageMask)$/;
/** Device, calibrated and ICC-based grey and RGB. */
const PLAIN_COLOR_SPACES = [1, 2, 4, 5, 7];
const METADATA = { width: 0, height: 4, bitsPerPixel: 16, colorSpace: 20 };

export type StoredJpeg = Pick<EmbeddedJpeg, "jpeg" | "channels" | "size">;

/** A picture that is shown as its pixels say: a JPEG that any decoder reads alike, or one that PDFium must decode. */
export function readPlainPicture(page: PdfPage, handle: number): StoredJpeg | (Size & { bits: number }) | undefined {
  const { engine } = page;
  const { api, scratch } = engine;
  const keys = pictureKeysOf(engine, handle).filter((key) => !PLAIN_KEYS.test(key));
  const filter = filterOf(page, handle);
  // Asking about a JPEG 2000 picture would decode it.
  if (filter === "JPXDecode" || api.FPDFImageObj_GetImageFilterCount(handle) > 1) return undefined;
  if (!keys.every((key) => DECODING_KEYS.test(key))) return undefined;

  api.FPDFImageObj_GetImageMetadata(handle, page.handle, scratch);
  const field = (offset: number): number => engine.int(scratch + offset);
  const [width, height, bits] = [field(METADATA.width), field(METADATA.height), field(METADATA.bitsPerPixel)];
  const hasPlainColors = bits === 1 || PLAIN_COLOR_SPACES.includes(field(METADATA.colorSpace));
  if (!hasPlainColors || width * height > MAX_DECODED_PIXELS) return undefined;
  if (filter !== "DCTDecode") return { width, height, bits };

  if (keys.length) return undefined;
  const jpeg = engine.readBytes((buffer, length) => api.FPDFImageObj_GetImageDataRaw(handle, buffer, length));
  const frame = readJpegFrame(jpeg);
  if (frame?.width !== width || frame.height !== height || frame.channels * 8 !== bits || bits > 24) return undefined;
  return { jpeg, channels: bits === 8 ? 1 : 3, size: { width, height } };
}

export const filterOf = ({ engine }: PdfPage, picture: number): string =>
  engine.readUtf8((buffer, length) => engine.api.FPDFImageObj_GetImageFilter(picture, 0, buffer, length));
