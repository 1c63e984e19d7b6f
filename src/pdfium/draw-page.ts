import { WHITE } from "../core/color.ts";
import { fromBox, heightOf, WHOLE_PAGE, widthOf } from "../core/geometry.ts";
import { type EmbeddedJpeg, fitSize, type Pixels, type Raster, type RasterRequest } from "../core/raster.ts";
import { render } from "./bitmap.ts";
import type { PdfFile } from "./file.ts";
import { findLargestJpeg, standIn, takeLargeJpeg } from "./large-jpeg.ts";
import { listObjects } from "./objects.ts";
import { takePage } from "./page.ts";
import { surveyAnnotations } from "./read-annotations.ts";
import { takeScanPicture } from "./scan-picture.ts";
import type { SystemFont } from "./system-font.ts";

const MISSING_FONT = "its Chinese, Japanese or Korean text is blank in the image, as no font for it is installed";

/** A JPEG that is only a part of the page has to come back, decoded, with a second request. */
export type Drawing = Raster | (EmbeddedJpeg & Pick<Raster, "aspect"> & { isPart?: boolean });

export interface DrawRequest extends RasterRequest {
  page: number;
  /** What the native decoder made of the JPEG that the first request gave. PDFium shows what it can of a refused one. */
  decoded?: Pixels | "refused";
}

/**
 * Draws a region as a viewer shows it. A scan's own picture comes back only near the size asked for,
 * or still encoded, and is brought to size outside the worker.
 */
export function drawPage(file: PdfFile, request: DrawRequest, font: SystemFont): Drawing {
  const { result, wasMissed } = font.lend(file, (opened) => draw(opened, request));
  return wasMissed ? { ...result, remark: MISSING_FONT } : result;
}

function draw(file: PdfFile, { page: number, box, maxPixels, maxSide, decoded }: DrawRequest): Drawing {
  const page = takePage(file, number);
  file.parsed = page;
  const region = fromBox(box, page);
  const aspect = widthOf(region) / heightOf(region);
  const canvas = { ...fitSize({ width: aspect, height: 1 }, maxPixels, maxSide), region };
  const { paints, hasFields } = surveyAnnotations(page);
  const objects = listObjects(page);
  const isWhole = box.every((edge, index) => edge === WHOLE_PAGE[index]);
  const picture = isWhole && !paints && !decoded ? takeScanPicture(page, objects, canvas) : undefined;
  const largest = picture ? undefined : findLargestJpeg(page, objects, region);
  const part = largest && !decoded ? takeLargeJpeg(page, largest, canvas) : undefined;
  // The page stays parsed, as it will be asked for again.
  if (part) return { ...part, aspect, isPart: true };

  using _page = takePage(file, number);
  if (picture) return { ...picture, aspect };
  using _picture = largest && decoded && decoded !== "refused" ? standIn(page, largest, decoded) : undefined;
  const forms = hasFields ? page.openForms() : undefined;
  return { ...render(page, { ...canvas, channels: 3, backdrop: WHITE, annotations: true, forms }), aspect };
}
