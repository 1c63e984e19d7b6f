import { areaOfBox, type Box, WHOLE_PAGE } from "../core/geometry.ts";
import { AMPLE_PAGE_PIXELS, MAX_DRAWING_PIXELS, MAX_IMAGE_SIDE } from "../core/limits.ts";
import type { PageImage } from "../core/page.ts";
import { type Rasterize, View } from "./view.ts";

/** Margins are about this much larger than the ink, so a page to be trimmed is drawn larger by as much. */
export const TRIM_HEADROOM = 1.5;

/** Trimming enlarges a page's area at most this much. A few words in huge letters cost tokens and read no better. */
const MAX_TRIM_GAIN = 2;

export interface DrawOptions {
  /** The region to draw. By default, the whole page. */
  box?: Box;
  /** Cut blank margins off; the image's `box` says what is left. */
  trim?: boolean;
  maxPixels?: number;
  maxSide?: number;
}

/** One image of a page or of a region, as large as the options allow. */
export async function drawImage(page: number, rasterize: Rasterize, options: DrawOptions = {}): Promise<PageImage> {
  const { box = WHOLE_PAGE, trim = false } = options;
  const maxPixels = Math.min(options.maxPixels ?? AMPLE_PAGE_PIXELS, MAX_DRAWING_PIXELS);
  const maxSide = Math.min(options.maxSide ?? MAX_IMAGE_SIDE, MAX_IMAGE_SIDE);
  const headroom = trim ? TRIM_HEADROOM : 1;
  const raster = await rasterize({ box, maxPixels: maxPixels * headroom, maxSide: maxSide * Math.sqrt(headroom) });
  const view = new View(page, box, raster, trim);
  const keptShare = areaOfBox(view.box) / areaOfBox(box);
  return view.toImage(maxPixels * Math.min(1, MAX_TRIM_GAIN * keptShare), maxSide, trim ? rasterize : undefined);
}
