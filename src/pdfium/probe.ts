import { clamp } from "../core/collections.ts";
import { looksAlike, WHITE } from "../core/color.ts";
import { areaOf, heightOf, type Rect, widthOf } from "../core/geometry.ts";
import { render } from "./bitmap.ts";
import type { PageObject } from "./objects.ts";
import type { PdfPage } from "./page.ts";

const PIXELS_PER_POINT = 2;
const MAX_PROBE_PIXELS = 250_000;

/** What some objects paint by themselves. */
export interface Paint {
  /** They leave no mark anywhere in the region. */
  isBlank(): boolean;
  /** Nothing beneath them shows through anywhere in `rect`. */
  hides(rect: Rect): boolean;
  /** The share of `rect` that they make this colour, on white paper. */
  shareOfColor(rect: Rect, color: number): number;
}

interface Surroundings {
  /** Draw the annotations and form fields too. */
  annotations?: boolean;
  /** What the objects may hide. A marker that blends with these would look opaque without them. */
  beneath?: PageObject[];
}

/**
 * Asks PDFium what objects really paint, by drawing them alone. That settles layers, masks, clips and blend
 * modes as a viewer does, where reading them from the file would only approximate it.
 */
export class Probe {
  private readonly page: PdfPage;
  private readonly objects: PageObject[];
  private isIsolating = false;

  constructor(page: PdfPage, objects: PageObject[]) {
    this.page = page;
    this.objects = objects;
  }

  paint(objects: PageObject[], region: Rect, { annotations = false, beneath = [] }: Surroundings = {}): Paint {
    if (!this.isIsolating) this.activate(this.objects, false);
    this.isIsolating = true;
    const scale = Math.min(PIXELS_PER_POINT, Math.sqrt(MAX_PROBE_PIXELS / areaOf(region)));
    const width = clamp(Math.ceil(widthOf(region) * scale), 1, MAX_PROBE_PIXELS);
    const height = clamp(Math.ceil(heightOf(region) * scale), 1, MAX_PROBE_PIXELS);
    const forms = annotations ? this.page.forms : undefined;
    const draw = (shown: PageObject[], backdrop: number): Uint8Array => {
      this.activate(shown, true);
      const { data } = render(this.page, { width, height, region, channels: 3, backdrop, annotations, forms });
      this.activate(shown, false);
      return data;
    };
    // Each drawing walks all of the page's objects, so one that no question needs is not made.
    const drawnOn = (shown: PageObject[], backdrop: number): ((pixel: number) => number) => {
      let data: Uint8Array | undefined;
      return (pixel) => {
        data ??= draw(shown, backdrop);
        return (data[3 * pixel]! << 16) | (data[3 * pixel + 1]! << 8) | data[3 * pixel + 2]!;
      };
    };
    const [onBlack, onWhite] = [drawnOn(objects, 0), drawnOn([...objects, ...beneath], WHITE)];

    const column = (x: number): number =>
      clamp(Math.floor(((x - region.left) / widthOf(region)) * width), 0, width - 1);
    const row = (y: number): number => clamp(Math.floor(((y - region.top) / heightOf(region)) * height), 0, height - 1);
    const shareOf = (rect: Rect, test: (pixel: number) => boolean): number => {
      const [left, top, right, bottom] = [column(rect.left), row(rect.top), column(rect.right), row(rect.bottom)];
      let count = 0;
      for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) if (test(y * width + x)) count++;
      return count / ((right - left + 1) * (bottom - top + 1));
    };
    return {
      isBlank: () => shareOf(region, (pixel) => onWhite(pixel) === WHITE && onBlack(pixel) === 0) === 1,
      hides: (rect) => shareOf(rect, (pixel) => looksAlike(onWhite(pixel), onBlack(pixel))) === 1,
      shareOfColor: (rect, color) => shareOf(rect, (pixel) => looksAlike(onWhite(pixel), color)),
    };
  }

  /** Leaves the page as it was found. */
  [Symbol.dispose](): void {
    if (this.isIsolating) this.activate(this.objects, true);
  }

  private activate(objects: PageObject[], isActive: boolean): void {
    for (const { handle } of objects) this.page.engine.api.FPDFPageObj_SetIsActive(handle, Number(isActive));
  }
}
