import { createEngine } from "clawpdf";
import { PagewiseError } from "../core/errors.ts";
import { inMegabytes, MAX_ENGINE_BYTES } from "../core/limits.ts";
import type { NativeFunction, PdfiumApi, PdfiumModule } from "./api.ts";
import { shrinkPicturesFirst } from "./shrink-pictures.ts";

const SCRATCH_BYTES = 1024;
const NO_BYTES = new Uint8Array();
const utf8 = new TextDecoder();
const utf16 = new TextDecoder("utf-16le");

/** Writes a string to a buffer if it fits, and returns the bytes that it needs, terminator included. */
type StringGetter = (buffer: number, length: number) => number;

/** One PDFium instance, with a cap on its memory. */
export class Engine {
  readonly module: PdfiumModule;
  readonly api: PdfiumApi;
  /** Room for the out-parameters of one call. */
  readonly scratch: number;
  /** Room for one length, beside a buffer in `scratch`. */
  readonly lengthSlot: number;
  private readonly heap: { refused: boolean };
  private readonly keys = new Map<string, number>();

  private constructor(module: PdfiumModule, heap: { refused: boolean }) {
    this.module = module;
    this.api = module.wasmExports;
    this.heap = heap;
    this.scratch = this.allocate(SCRATCH_BYTES);
    this.lengthSlot = this.allocate(4);
  }

  static async start(compiled: WebAssembly.Module): Promise<Engine> {
    const heap = { refused: false };
    const engine = await createEngine({
      instantiateWasm(imports, receive) {
        const env = imports.env as Record<string, NativeFunction>;
        const resize = env.emscripten_resize_heap!;
        env.emscripten_resize_heap = (bytes) => {
          if (bytes >>> 0 <= MAX_ENGINE_BYTES) return resize(bytes);
          heap.refused = true;
          return 0;
        };
        const instance = new WebAssembly.Instance(compiled, imports);
        receive(instance);
        return instance.exports;
      },
    });
    const started = new Engine((engine as unknown as { module: PdfiumModule }).module, heap);
    shrinkPicturesFirst(started);
    return started;
  }

  /** Set once an allocation was refused. PDFium carries on after some, and would pass off part of a page as whole. */
  get starvation(): PagewiseError | undefined {
    if (!this.heap.refused) return undefined;
    return new PagewiseError("limit", `over the ${inMegabytes(MAX_ENGINE_BYTES)} memory limit`);
  }

  throwIfStarved(): void {
    if (this.heap.refused) throw this.starvation;
  }

  get heapBytes(): number {
    return this.module.HEAPU8.length;
  }

  /** Zeroed memory, for the caller to free. */
  allocate(bytes: number): number {
    const pointer = this.api.malloc(bytes);
    this.throwIfStarved();
    this.module.HEAPU8.fill(0, pointer, pointer + bytes);
    return pointer;
  }

  /** A C string, for the caller to free. */
  allocateString(text: string): number {
    const bytes = Buffer.from(text);
    const pointer = this.allocate(bytes.length + 1);
    this.module.HEAPU8.set(bytes, pointer);
    return pointer;
  }

  /** A C string that lives as long as the engine. */
  key(name: string): number {
    return this.keys.getOrInsertComputed(name, () => this.allocateString(name));
  }

  int(pointer: number): number {
    return this.module.HEAP32[pointer >> 2]!;
  }

  /** The float that the last call wrote at this position of the scratch space. */
  float(index: number): number {
    return this.module.HEAPF32[(this.scratch >> 2) + index]!;
  }

  readBytes(get: StringGetter): Uint8Array {
    // Some getters abort on a buffer that is too small, so the length is asked for first.
    const length = get(0, 0);
    if (length <= 0) return NO_BYTES;
    const buffer = length <= SCRATCH_BYTES ? this.scratch : this.allocate(length);
    get(buffer, length);
    const bytes = this.module.HEAPU8.slice(buffer, buffer + length);
    if (buffer !== this.scratch) this.api.free(buffer);
    return bytes;
  }

  readUtf8(get: StringGetter): string {
    return utf8.decode(this.readBytes(get).subarray(0, -1));
  }

  readUtf16(get: StringGetter): string {
    return utf16.decode(this.readBytes(get).subarray(0, -2));
  }
}
