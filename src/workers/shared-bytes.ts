import { asBuffer } from "../core/collections.ts";
import { ownTurn } from "./turns.ts";

/** Copied in one turn of the host's event loop. */
const COPY_BYTES = 2 ** 19;

/** Most files fit. */
const REUSED_BYTES = 8 * 2 ** 20;

const ballast = new WeakMap<Uint8Array, ArrayBuffer>();
/** One buffer serves file after file. New ones make the collector sweep the host's whole heap every few requests. */
const reused: { buffer?: SharedArrayBuffer; holder?: Uint8Array } = {};

/**
 * The garbage collector does not count shared memory, so a thread that makes little other garbage would keep every
 * file that it ever saw. A resizable buffer of the same size and lifetime is counted, and takes no memory untouched.
 */
export function weigh(shared: Uint8Array): Uint8Array {
  const isOwn = shared.length === shared.buffer.byteLength;
  if (isOwn) ballast.set(shared, new ArrayBuffer(shared.length, { maxByteLength: shared.length }));
  return shared;
}

function allocate(length: number): Uint8Array {
  if (reused.holder || length >= REUSED_BYTES) return weigh(new Uint8Array(new SharedArrayBuffer(length)));
  reused.buffer ??= new SharedArrayBuffer(REUSED_BYTES);
  reused.holder = new Uint8Array(reused.buffer, 0, length);
  return reused.holder;
}

/** A copy that all workers can read, until it is released. */
export async function share(bytes: Uint8Array, signal: AbortSignal | undefined): Promise<Uint8Array> {
  const shared = allocate(bytes.length);
  for (let at = 0; at < bytes.length && !signal?.aborted; at += COPY_BYTES) {
    if (at > 0) await ownTurn();
    asBuffer(bytes).copy(shared, at, at, at + COPY_BYTES);
  }
  if (signal?.aborted) release(shared);
  signal?.throwIfAborted();
  return shared;
}

/** A worker that was told to stop may yet read the next file's bytes, but nobody takes what it makes of them. */
export function release(shared: Uint8Array): void {
  if (reused.holder === shared) reused.holder = undefined;
}
