import { PagewiseError } from "../core/errors.ts";
import { heightOf, type Rect, type Size, widthOf } from "../core/geometry.ts";
import type { Pixels } from "../core/raster.ts";
import type { Engine } from "./engine.ts";
import type { Matrix } from "./matrix.ts";
import type { PdfPage } from "./page.ts";

export const FORMAT = { grey: 1, rgb: 2 };
const RENDER = { annotations: 0x01, rgbOrder: 0x10 };

/** A PDFium bitmap. */
export class Bitmap implements Disposable, Size {
  readonly handle: number;
  readonly width: number;
  readonly height: number;
  readonly stride: number;
  readonly format: number;
  private readonly engine: Engine;

  constructor(engine: Engine, handle: number) {
    engine.throwIfStarved();
    if (!handle) throw new PagewiseError("damaged", "damaged picture");
    this.engine = engine;
    this.handle = handle;
    this.width = engine.api.FPDFBitmap_GetWidth(handle);
    this.height = engine.api.FPDFBitmap_GetHeight(handle);
    this.stride = engine.api.FPDFBitmap_GetStride(handle);
    this.format = engine.api.FPDFBitmap_GetFormat(handle);
  }

  static of(engine: Engine, { data, width, height, channels }: Pixels): Bitmap {
    const bitmap = Bitmap.blank(engine, { width, height }, channels);
    const { bytes, stride } = bitmap;
    const rowBytes = width * channels;
    for (let row = 0; row < height; row++) {
      const start = row * stride;
      bytes.set(data.subarray(row * rowBytes, (row + 1) * rowBytes), start);
      // PDFium has blue first.
      for (let at = start; channels === 3 && at < start + rowBytes; at += 3) {
        const red = bytes[at]!;
        bytes[at] = bytes[at + 2]!;
        bytes[at + 2] = red;
      }
    }
    return bitmap;
  }

  static blank(engine: Engine, { width, height }: Size, channels: Pixels["channels"]): Bitmap {
    return new Bitmap(
      engine,
      engine.api.FPDFBitmap_CreateEx(width, height, channels === 1 ? FORMAT.grey : FORMAT.rgb, 0, 0),
    );
  }

  /** A view that holds until the next call into PDFium. */
  get bytes(): Uint8Array {
    const start = this.engine.api.FPDFBitmap_GetBuffer(this.handle);
    return this.engine.module.HEAPU8.subarray(start, start + this.stride * this.height);
  }

  [Symbol.dispose](): void {
    this.engine.api.FPDFBitmap_Destroy(this.handle);
  }
}

export interface Canvas extends Size {
  /** The part of the page to draw, in points. */
  region: Rect;
}

export interface RenderOptions extends Canvas {
  channels: Pixels["channels"];
  /** 0xRRGGBB. */
  backdrop: number;
  annotations: boolean;
  /** The form environment, to draw the fields too. */
  forms?: number;
}

/** Where the whole page lies, in whole pixels. */
function placeOf(
  page: Size,
  { width, height, region }: Canvas,
): [left: number, top: number, width: number, height: number] {
  const [scaleX, scaleY] = [width / widthOf(region), height / heightOf(region)];
  const { round } = Math;
  return [
    round(-region.left * scaleX),
    round(-region.top * scaleY),
    round(page.width * scaleX),
    round(page.height * scaleY),
  ];
}

/** A matrix that leads to the viewer's points, carried on to the canvas's pixels. */
export function toCanvas(page: Size, canvas: Canvas, { a, b, c, d, e, f }: Matrix): Matrix {
  const [left, top, width, height] = placeOf(page, canvas);
  const [x, y] = [width / page.width, height / page.height];
  return { a: a * x, b: b * y, c: c * x, d: d * y, e: e * x + left, f: f * y + top };
}

export function render(page: PdfPage, options: RenderOptions): Pixels {
  const { engine } = page;
  const { api } = engine;
  const { width, height, channels } = options;
  using bitmap = Bitmap.blank(engine, options, channels);
  api.FPDFBitmap_FillRect(bitmap.handle, 0, 0, width, height, 0xff000000 | options.backdrop);

  const flags = (channels === 3 ? RENDER.rgbOrder : 0) | (options.annotations ? RENDER.annotations : 0);
  const args = [bitmap.handle, page.handle, ...placeOf(page, options), 0, flags];
  api.FPDF_RenderPageBitmap(...args);
  if (options.forms) api.FPDF_FFLDraw(options.forms, ...args);
  engine.throwIfStarved();

  const { bytes, stride } = bitmap;
  const rowBytes = width * channels;
  const data = new Uint8Array(rowBytes * height);
  for (let row = 0; row < height; row++)
    data.set(bytes.subarray(row * stride, row * stride + rowBytes), row * rowBytes);
  return { data, width, height, channels };
}
