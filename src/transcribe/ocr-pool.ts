import { copyFile, mkdtempDisposable } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { Worker as Thread } from "node:worker_threads";
import type Tesseract from "tesseract.js";
import { PagewiseError } from "../core/errors.ts";
import type { Language } from "./ocr-languages.ts";
import { TIMED_OUT, withTimeLimit } from "./time-limit.ts";
import { PAGES_AT_ONCE } from "./transcriber.ts";

const PAGE_TIME_LIMIT_MS = 120_000;
const IDLE_MS = 10_000;

export type Engine = Tesseract.Worker & { worker: Thread };

/** A place for one engine. Tesseract's own scheduler can neither cancel a job nor let idle workers go. */
interface Slot {
  engine?: Promise<Engine>;
  languages?: string;
  idleTimer?: NodeJS.Timeout;
}

const free: Slot[] = Array.from({ length: Math.min(availableParallelism(), PAGES_AT_ONCE) }, () => ({}));
const waiting: ((slot: Slot) => void)[] = [];

/** Lends `work` an engine. One that fails, overruns or is cancelled is stopped, and an idle one holds no process open. */
export async function withEngine<T>(
  languages: Language[],
  signal: AbortSignal | undefined,
  work: (engine: Engine) => Promise<T>,
): Promise<T> {
  const slot = await takeSlot(signal);
  try {
    const result = await withTimeLimit(PAGE_TIME_LIMIT_MS, signal, async () => {
      const engine = await fill(slot, languages);
      engine.worker.ref();
      return work(engine).finally(() => engine.worker.unref());
    });
    if (result === TIMED_OUT) throw new PagewiseError("limit", `OCR took over ${PAGE_TIME_LIMIT_MS / 1000} s.`);
    return result;
  } catch (error) {
    empty(slot);
    throw error;
  } finally {
    returnSlot(slot);
  }
}

async function takeSlot(signal: AbortSignal | undefined): Promise<Slot> {
  const { promise, resolve } = Promise.withResolvers<Slot>();
  if (free.length > 0) resolve(free.pop()!);
  else waiting.push(resolve);
  const cancel = (): void => resolve({});
  signal?.addEventListener("abort", cancel);
  const slot = await promise;
  signal?.removeEventListener("abort", cancel);
  if (waiting.includes(resolve)) {
    waiting.splice(waiting.indexOf(resolve), 1);
    throw signal?.reason;
  }
  clearTimeout(slot.idleTimer);
  return slot;
}

function returnSlot(slot: Slot): void {
  slot.idleTimer = setTimeout(empty, IDLE_MS, slot).unref();
  const next = waiting.shift();
  if (next) next(slot);
  else free.push(slot);
}

function fill(slot: Slot, languages: Language[]): Promise<Engine> {
  const codes = languages.map(({ code }) => code).join("+");
  if (slot.languages !== codes) empty(slot);
  slot.languages = codes;
  slot.engine ??= withDataFolder(languages, (folder) => startEngine(codes, folder));
  return slot.engine;
}

function empty(slot: Slot): void {
  // After the engine's own `terminate`, a job that cancelled work still starts would be an unhandled rejection.
  slot.engine?.then((engine) => engine.worker.terminate()).catch(() => {});
  slot.engine = undefined;
}

/** tesseract.js reads every language from one folder, but each is packaged in its own. */
async function withDataFolder<T>(languages: Language[], use: (folder: string) => Promise<T>): Promise<T> {
  if (languages.length === 1) return use(dirname(languages[0]!.file));
  await using folder = await mkdtempDisposable(join(tmpdir(), "pagewise-ocr-"));
  await Promise.all(languages.map(({ file }) => copyFile(file, join(folder.path, basename(file)))));
  return await use(folder.path);
}

async function startEngine(codes: string, langPath: string): Promise<Engine> {
  const { createWorker, OEM } = await import("tesseract.js");
  // `createWorker` never settles when its data will not load; only the handler hears of it.
  const engine = await new Promise<Tesseract.Worker>((resolve, reject) => {
    createWorker(codes, OEM.LSTM_ONLY, { langPath, cacheMethod: "none", errorHandler: reject }).then(resolve, reject);
  });
  const { worker } = engine as Engine;
  // An unheard error would end the whole process. The job that it strands meets the time limit.
  worker.on("error", () => {});
  // Tesseract and Leptonica print remarks that are no concern of the host's.
  for (const output of [worker.stdout, worker.stderr]) output.unpipe().resume();
  return engine as Engine;
}
