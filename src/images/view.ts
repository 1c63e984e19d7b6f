import { clamp } from "../core/collections.ts";
import {
  areaOf,
  type Box,
  boxWithin,
  heightOf,
  middleX,
  middleY,
  type Rect,
  rectOf,
  startAround,
  toBox,
  widthOf,
} from "../core/geometry.ts";
import { AMPLE_PAGE_PIXELS, MIN_PAGE_PIXELS } from "../core/limits.ts";
import type { PageImage } from "../core/page.ts";
import { fitSize, type Raster, type RasterRequest } from "../core/raster.ts";
import type { Claim } from "./budget.ts";
import { encodeJpeg } from "./codec.ts";
import { measureInk } from "./ink.ts";

/** Blank paper kept around the ink, as a share of the shorter side. Letters that touch an edge are misread. */
const MARGIN = 0.008;
/** Some models refuse an image with a shorter side. */
const MIN_SIDE = 200;
/** Lines this many pixels high are read without fault. */
const CLEAR_LINE_PIXELS = 12;
/** Lines are taken to be this share of the page's height where none could be measured. */
const USUAL_LINE_SHARE = 0.012;
/** A pixel more makes more words legible on a full page than on an empty one. */
const DENSITY_POWER = 0.4;
const MIN_DENSITY = 0.1;
/** Drawing a page a second time is worth it from this gain in pixels. */
const REDRAW_GAIN = 2;

export type Rasterize = (request: RasterRequest) => Promise<Raster>;

const gainOf = ({ original }: Raster): number => original?.gain ?? 1;

/** A drawn page and the part of it worth showing, waiting to be told how many pixels it gets. */
export class View {
  readonly claim: Claim;
  readonly page: number;
  private readonly raster: Raster;
  private readonly crop: Rect;
  readonly box: Box;

  constructor(page: number, box: Box, raster: Raster, trim: boolean) {
    this.page = page;
    this.raster = raster;
    const ink = trim ? measureInk(this.raster) : undefined;
    this.crop = ink ? padCrop(ink.rect, raster) : rectOf(raster);
    this.box = boxWithin(box, toBox(this.crop, raster));
    const drawn = areaOf(this.crop) * gainOf(raster);
    const clear = areaOf(this.crop) * (CLEAR_LINE_PIXELS / (ink?.lineHeight ?? USUAL_LINE_SHARE * raster.height)) ** 2;
    const density = clamp(ink ? ink.textArea / areaOf(this.crop) : 1, MIN_DENSITY, 1);
    const most = Math.min(AMPLE_PAGE_PIXELS, clear > REDRAW_GAIN * drawn ? clear : drawn);
    this.claim = { weight: clear * density ** DENSITY_POWER, most };
  }

  /** The image, drawn again from the page if the pixels at hand are far fewer than those allowed. */
  async toImage(maxPixels: number, maxSide: number, rasterize?: Rasterize): Promise<PageImage> {
    const { page, box, raster, crop } = this;
    const aspect = (raster.aspect * widthOf(crop) * raster.height) / (heightOf(crop) * raster.width);
    const size = fitSize({ width: aspect, height: 1 }, maxPixels, maxSide);
    if (rasterize && size.width * size.height > REDRAW_GAIN * areaOf(crop) * gainOf(raster)) {
      return new View(page, box, await rasterize({ box, maxPixels, maxSide }), false).toImage(maxPixels, maxSide);
    }
    const data = await (raster.original?.encode(toBox(crop, raster), size) ?? encodeJpeg(raster, crop, size));
    return { page, box, ...size, data, mimeType: "image/jpeg", ...(raster.remark ? { remark: raster.remark } : {}) };
  }
}

/** Adds a margin, and enough paper around a small mark to make an image that models accept. */
function padCrop(ink: Rect, raster: Raster): Rect {
  const { width, height } = raster;
  const least = { pixels: MIN_PAGE_PIXELS / gainOf(raster), side: MIN_SIDE / Math.sqrt(gainOf(raster)) };
  const margin = 2 * Math.ceil(MARGIN * Math.min(width, height));
  const cropWidth = clamp(Math.max(widthOf(ink) + margin, least.pixels / height), least.side, width);
  const cropHeight = clamp(Math.max(heightOf(ink) + margin, least.pixels / cropWidth), least.side, height);
  const left = Math.floor(startAround(middleX(ink), cropWidth, width));
  const top = Math.floor(startAround(middleY(ink), cropHeight, height));
  return { left, top, right: left + Math.ceil(cropWidth), bottom: top + Math.ceil(cropHeight) };
}
