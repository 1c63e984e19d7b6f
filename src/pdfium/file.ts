import { asBuffer } from "../core/collections.ts";
import { PagewiseError } from "../core/errors.ts";
import type { Engine } from "./engine.ts";
import { FontCache } from "./fonts/font-cache.ts";
import type { PdfPage } from "./page.ts";

const LOAD_ERROR = { password: 4, security: 5 };
const FILE_ACCESS_BYTES = 12;
const FORM_INFO = { bytes: 1024, version: 2 };

/** The bytes of each open file, by the address of its FPDF_FILEACCESS. */
const sources = new Map<number, Buffer>();
const readers = new WeakMap<Engine, number>();

/** PDFium pulls blocks through this callback, so a large file never enters the capped heap. */
function readerOf(engine: Engine): number {
  if (!readers.has(engine)) {
    const readBlock = (access: number, position: number, buffer: number, length: number): number => {
      sources.get(access)!.copy(engine.module.HEAPU8, buffer, position, position + length);
      return 1;
    };
    readers.set(engine, engine.module.addFunction(readBlock, "iiiii"));
  }
  return readers.get(engine)!;
}

/** A whole file ends with a marker. Padding may follow it, but no object. */
export function isCutShort(bytes: Uint8Array): boolean {
  const file = asBuffer(bytes);
  const end = file.lastIndexOf("%%EOF");
  return end < 0 || file.includes(" 0 obj", end);
}

function explainLoadError(code: number, bytes: Uint8Array): PagewiseError {
  if (code === LOAD_ERROR.password) {
    return new PagewiseError("password", "PDF requires a password or password is incorrect.");
  }
  if (code === LOAD_ERROR.security) {
    return new PagewiseError("password", "The PDF is locked by a certificate or DRM. Ask for an unlocked copy.");
  }
  return isCutShort(bytes)
    ? new PagewiseError("damaged", "The PDF is cut short, as by an unfinished download. Fetch it again.")
    : new PagewiseError("damaged", "The PDF is damaged and cannot be opened. Ask for a new copy.");
}

/** A PDF that is open in one engine. */
export class PdfFile implements Disposable {
  readonly engine: Engine;
  readonly handle: number;
  readonly fonts: FontCache;
  readonly needsPassword: boolean;
  readonly bytes: Uint8Array;
  private readonly password: string | undefined;
  /** The page last read, while it may yet be drawn. */
  parsed: PdfPage | undefined;
  private readonly access: number;
  private forms: { info: number; handle: number } | undefined;

  constructor(engine: Engine, bytes: Uint8Array, password?: string) {
    const { api } = engine;
    this.engine = engine;
    this.bytes = bytes;
    this.password = password;
    this.access = engine.allocate(FILE_ACCESS_BYTES);
    engine.module.HEAP32.set([bytes.length, readerOf(engine), this.access], this.access >> 2);
    sources.set(this.access, asBuffer(bytes));
    // A password given for a file that needs none must not lock it.
    this.handle = api.FPDF_LoadCustomDocument(this.access, 0);
    this.needsPassword = !this.handle && api.FPDF_GetLastError() === LOAD_ERROR.password;
    if (this.needsPassword && password) {
      const secret = engine.allocateString(password);
      this.handle = api.FPDF_LoadCustomDocument(this.access, secret);
      api.free(secret);
    }
    if (!this.handle) {
      this.releaseSource();
      throw explainLoadError(api.FPDF_GetLastError(), bytes);
    }
    this.fonts = new FontCache(engine, this.handle);
  }

  /** The form environment, which is costly and so is set up only once a page has fields. */
  get formHandle(): number {
    if (!this.forms) {
      const info = this.engine.allocate(FORM_INFO.bytes);
      this.engine.module.HEAP32[info >> 2] = FORM_INFO.version;
      this.forms = { info, handle: this.engine.api.FPDFDOC_InitFormFillEnvironment(this.handle, info) };
    }
    return this.forms.handle;
  }

  /** The same file, with nothing of it loaded yet. */
  reopen(): PdfFile {
    return new PdfFile(this.engine, this.bytes, this.password);
  }

  [Symbol.dispose](): void {
    const { api } = this.engine;
    this.parsed?.[Symbol.dispose]();
    this.fonts.clear();
    if (this.forms) {
      api.FPDFDOC_ExitFormFillEnvironment(this.forms.handle);
      api.free(this.forms.info);
    }
    api.FPDF_CloseDocument(this.handle);
    this.releaseSource();
  }

  private releaseSource(): void {
    sources.delete(this.access);
    this.engine.api.free(this.access);
  }
}
