import { areaOf, intersect, type Rect, sharedArea } from "../core/geometry.ts";
import type { EmbeddedJpeg, Pixels } from "../core/raster.ts";
import { Bitmap, type Canvas, toCanvas } from "./bitmap.ts";
import { swapPictures } from "./internals.ts";
import { matrixOf, pixelsCoveredBy, transformRect } from "./matrix.ts";
import { OBJECT_TYPE, type PageObject } from "./objects.ts";
import type { PdfPage } from "./page.ts";
import { filterOf, readPlainPicture } from "./plain-picture.ts";

/** With fewer pixels, or fewer for each one that is drawn, a second trip to the worker costs more than it saves. */
const LEAST = { pixels: 1_000_000, gain: 1.5 };

/** The picture that costs most to decode, if it is a JPEG. */
export function findLargestJpeg(page: PdfPage, objects: PageObject[], region: Rect): PageObject | undefined {
  const { api, scratch } = page.engine;
  let largest: PageObject | undefined;
  let most = LEAST.pixels;
  for (const object of objects) {
    const { type, handle, clip } = object;
    if (type !== OBJECT_TYPE.image || !api.FPDFImageObj_GetImagePixelSize(handle, scratch, scratch + 4)) continue;
    const pixels = page.engine.int(scratch) * page.engine.int(scratch + 4);
    if (pixels < most || filterOf(page, handle) !== "DCTDecode") continue;
    const place = transformRect(matrixOf(page.engine, handle, object.outer), 0, 0, 1, 1);
    if (sharedArea(place, intersect(clip, region)) > areaOf(place) / 4) [largest, most] = [object, pixels];
  }
  return largest;
}

/** The picture's JPEG, for native code to decode at the size at which it is drawn. */
export function takeLargeJpeg(page: PdfPage, { handle, outer }: PageObject, canvas: Canvas): EmbeddedJpeg | undefined {
  const stored = readPlainPicture(page, handle);
  if (!stored || !("jpeg" in stored)) return undefined;
  const target = pixelsCoveredBy(matrixOf(page.engine, handle, toCanvas(page, canvas, outer)));
  const isShrunk = stored.size.width * stored.size.height >= LEAST.gain * target.width * target.height;
  return isShrunk ? { ...stored, rotation: 0, target } : undefined;
}

/** Until disposed of, the picture has these pixels. Its place, clip, opacity and order of painting stay its own. */
export function standIn({ engine, file }: PdfPage, { handle }: PageObject, pixels: Pixels): Disposable {
  const { api } = engine;
  using bitmap = Bitmap.of(engine, pixels);
  const holder = api.FPDFPageObj_NewImageObj(file.handle);
  api.FPDFImageObj_SetBitmap(0, 0, holder, bitmap.handle);
  swapPictures(engine, handle, holder);
  return {
    [Symbol.dispose]() {
      swapPictures(engine, handle, holder);
      api.FPDFPageObj_Destroy(holder);
    },
  };
}
