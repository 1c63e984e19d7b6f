import { areaOf, type Size, sharedArea } from "../core/geometry.ts";
import type { Pixels } from "../core/raster.ts";
import { Bitmap } from "./bitmap.ts";
import type { Engine } from "./engine.ts";
import { isPlainGrey, isStencil, makeStencil, type Painting, replacePaintedBitmaps, twoColorsOf } from "./internals.ts";
import { pixelsCoveredBy, transformRect } from "./matrix.ts";
import { type Factors, shrinkBilevel, shrinkGrey } from "./shrink-grey.ts";

/** PDFium is quick enough with a smaller picture, and with a small part of a large one. */
const LEAST = { pixels: 20_000, shown: 0.25, factor: 2 };

/**
 * PDFium weighs each pixel of a picture singly as it brings it to size. This hands it grey and 1-bit pictures, stencils
 * and masks that are near their size already, which is several times faster on scans that are stamped, turned or in parts.
 */
export function shrinkPicturesFirst(engine: Engine): void {
  replacePaintedBitmaps(engine, (painting) => {
    const source = new Bitmap(engine, painting.bitmap);
    const factors = findFactors(source, painting);
    const pixels = factors && shrinkBitmap(engine, source, factors);
    if (!pixels) return undefined;
    const { handle } = Bitmap.of(engine, pixels);
    if (isStencil(engine, source.handle)) makeStencil(engine, handle);
    return handle;
  });
}

/** Nothing, where shrinking is not worth it. */
function findFactors({ width, height }: Size, { matrix, clip }: Painting): Factors | undefined {
  const size = pixelsCoveredBy(matrix);
  const [across, down] = [width / size.width, height / size.height];
  const place = transformRect(matrix, 0, 0, 1, 1);
  const isShown = sharedArea(place, clip) > LEAST.shown * areaOf(place);
  const isLarger = Math.min(across, down) >= LEAST.factor;
  return isShown && isLarger && width * height >= LEAST.pixels ? { across, down } : undefined;
}

function shrinkBitmap(engine: Engine, bitmap: Bitmap, factors: Factors): Pixels | undefined {
  if (isPlainGrey(engine, bitmap.handle)) return shrinkGrey(bitmap, factors);
  const colors = twoColorsOf(engine, bitmap.handle, 0);
  // A stencil's shade is how much it covers.
  return shrinkBilevel(bitmap, factors, isStencil(engine, bitmap.handle) ? colors.toReversed() : colors);
}
