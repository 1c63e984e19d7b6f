import type { Engine } from "../engine.ts";
import { LoadedFont } from "./loaded-font.ts";

const MAX_KEPT_FONTS = 256;

/** Keeps a file's fonts loaded. PDFium alone would drop them with each page and parse them again for the next. */
export class FontCache {
  private readonly engine: Engine;
  private readonly file: number;
  private readonly fonts = new Map<number, LoadedFont>();
  private holders: number[] = [];

  constructor(engine: Engine, file: number) {
    this.engine = engine;
    this.file = file;
  }

  get(handle: number): LoadedFont {
    return this.fonts.getOrInsertComputed(handle, () => {
      // A text object is the only holder of a font that the API offers.
      this.holders.push(this.engine.api.FPDFPageObj_CreateTextObj(this.file, handle, 1));
      return new LoadedFont(this.engine, handle);
    });
  }

  /** Call between pages. */
  trim(): void {
    if (this.fonts.size > MAX_KEPT_FONTS) this.clear();
  }

  clear(): void {
    for (const holder of this.holders) this.engine.api.FPDFPageObj_Destroy(holder);
    this.holders = [];
    this.fonts.clear();
  }
}
