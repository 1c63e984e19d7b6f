import { cleanCharacters, SOFT_HYPHEN } from "../core/text.ts";
import type { Engine } from "./engine.ts";

/** What the marked-content operators around an object say of it. */
export interface Marks {
  /** Objects with the same layer are switched on and off together; "" is always on. */
  layer: string;
  /** The text that the file gives in place of the glyphs. Objects under one mark share one value. */
  actual: { text: string } | undefined;
  /** The level of the heading tag that holds it, else 0. */
  headingLevel: number;
}

type OwnMark = Omit<Marks, "headingLevel">;

const NO_MARKS: Marks = { layer: "", actual: undefined, headingLevel: 0 };

/** Reads the marks of a page's objects. Objects in one section share theirs, and follow one another. */
export class MarkReader {
  private readonly engine: Engine;
  private readonly headingLevels: ReadonlyMap<number, number>;
  private readonly known = new Map<number, OwnMark>();
  private innermost = 0;
  private marks = NO_MARKS;

  /** `headingLevels` is by marked content id. */
  constructor(engine: Engine, headingLevels: ReadonlyMap<number, number>) {
    this.engine = engine;
    this.headingLevels = headingLevels;
  }

  marksOf(object: number): Marks {
    const { api } = this.engine;
    const count = api.FPDFPageObj_CountMarks(object);
    if (count <= 0) return NO_MARKS;
    const innermost = api.FPDFPageObj_GetMark(object, count - 1);
    if (innermost !== this.innermost) this.marks = this.combine(object, count);
    this.innermost = innermost;
    return this.marks;
  }

  private combine(object: number, count: number): Marks {
    const { api } = this.engine;
    const level = this.headingLevels.size ? this.headingLevels.get(api.FPDFPageObj_GetMarkedContentID(object)) : 0;
    const marks: Marks = { layer: "", actual: undefined, headingLevel: level ?? 0 };
    for (let index = 0; index < count; index++) {
      const mark = api.FPDFPageObj_GetMark(object, index);
      const own = this.known.getOrInsertComputed(mark, () => this.read(mark));
      marks.layer += own.layer;
      marks.actual ??= own.actual;
    }
    return marks;
  }

  private read(mark: number): OwnMark {
    const { engine } = this;
    const { api, lengthSlot } = engine;
    const key = engine.key("ActualText");
    const bytes = engine.readBytes((buffer, length) =>
      api.FPDFPageObjMark_GetParamBlobValue(mark, key, buffer, length, lengthSlot) ? engine.int(lengthSlot) : 0,
    );
    if (bytes.length) {
      // Whether a soft hyphen shows is for its glyph to say.
      const text = cleanCharacters(decodeTextString(bytes).replaceAll(SOFT_HYPHEN, ""));
      return { layer: "", actual: { text } };
    }
    api.FPDFPageObjMark_GetName(mark, engine.scratch, LAYER_NAME.bytes, lengthSlot);
    const isLayer = engine.int(lengthSlot) === LAYER_NAME.bytes && engine.int(engine.scratch) === LAYER_NAME.units;
    return { layer: isLayer ? `/${mark}` : "", actual: undefined };
  }
}

/** "OC" in UTF-16, compared without decoding since tagged pages have thousands of marks. */
const LAYER_NAME = { bytes: 6, units: Buffer.from("OC", "utf16le").readInt32LE() };

const [UTF16, UTF8, LATIN1] = ["utf-16be", "utf-8", "latin1"].map((encoding) => new TextDecoder(encoding));

/** A PDF text string is UTF-16 or UTF-8 where it starts with that byte order mark, and one byte a character if not. */
const decodeTextString = (bytes: Uint8Array): string =>
  (bytes[0] === 0xfe ? UTF16 : bytes[0] === 0xef && bytes[1] === 0xbb ? UTF8 : LATIN1)!.decode(bytes);
