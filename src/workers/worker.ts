import { once } from "node:events";
import { parentPort, threadId } from "node:worker_threads";
import { PagewiseError } from "../core/errors.ts";
import { drawPage } from "../pdfium/draw-page.ts";
import { Engine } from "../pdfium/engine.ts";
import { PdfFile } from "../pdfium/file.ts";
import { readDetails, readFacts } from "../pdfium/read-document.ts";
import { SystemFont } from "../pdfium/system-font.ts";
import {
  type Assignment,
  type Report,
  type Source,
  type TaskName,
  type Tasks,
  type ToWorker,
  UNCLAIMED,
} from "./protocol.ts";
import { readPage } from "./read-page.ts";
import { weigh } from "./shared-bytes.ts";

/** After this long a worker asks for work again, so that a long document does not keep short ones waiting. */
const SLICE_MS = 50;
/** A WASM heap never shrinks. Past this, a fresh one leaves the next page its full allowance. */
const SPENT_HEAP_BYTES = 128 * 2 ** 20;
const MAX_OPEN_FILES = 32;

// The engine prints through the console, which a worker shares with its host.
console.log = console.warn = console.error = () => {};

const port = parentPort!;
const [{ pdfium }] = await once(port, "message");
const engine = await Engine.start(pdfium);
const systemFont = new SystemFont(engine);
/** The least recently used comes first. */
const files = new Map<number, PdfFile>();

const TASKS: { [Name in TaskName]: (file: PdfFile, input: Tasks[Name]["input"]) => Tasks[Name]["output"] } = {
  facts: readFacts,
  details: readDetails,
  read: (file, request) => systemFont.withhold(file, () => readPage(file, request)),
  draw: (file, request) => drawPage(file, request, systemFont),
};

function close(id: number): void {
  files.get(id)?.[Symbol.dispose]();
  files.delete(id);
}

function open({ id, bytes, password }: Source): PdfFile {
  const file = files.get(id) ?? new PdfFile(engine, weigh(bytes), password);
  files.delete(id);
  files.set(id, file);
  if (files.size > MAX_OPEN_FILES) close(files.keys().next().value!);
  return file;
}

function perform({ source, task, inputs }: Assignment, index: number): Required<Report> {
  try {
    const output = TASKS[task](open(source), inputs[index] as never);
    engine.throwIfStarved();
    return { outcome: { index, output }, state: engine.heapBytes > SPENT_HEAP_BYTES ? "spent" : "busy" };
  } catch (thrown) {
    const known = engine.starvation ?? (thrown instanceof PagewiseError ? thrown : undefined);
    const error = known
      ? { code: known.code, message: known.message }
      : { code: "damaged" as const, message: "damaged", cause: thrown };
    return { outcome: { index, error }, state: known && !engine.starvation ? "busy" : "broken" };
  }
}

function work(assignment: Assignment): void {
  const { claims } = assignment;
  const end = performance.now() + SLICE_MS;
  for (let index = 0; index < claims.length; index++) {
    if (Atomics.compareExchange(claims, index, UNCLAIMED, threadId) !== UNCLAIMED) continue;
    const report = perform(assignment, index);
    if (report.state === "busy" && (performance.now() > end || !claims.includes(UNCLAIMED, index)))
      report.state = "idle";
    send(report);
    if (report.state !== "busy") return;
  }
  port.postMessage({ state: "idle" } satisfies Report);
}

/** Pixels are handed over, an error's cause is cloned, and the rest is plain data. */
function send(report: Required<Report>): void {
  const { output, error } = report.outcome;
  const buffers = Object.values(output ?? {}).flatMap((value) =>
    value instanceof Uint8Array ? [value.buffer as ArrayBuffer] : [],
  );
  port.postMessage(error || buffers.length > 0 ? report : JSON.stringify(report), buffers);
}

port.on("message", (message: ToWorker) => {
  if (message.type === "work") work(message);
  else if (message.type === "close") close(message.source);
});
port.postMessage({ state: "idle" } satisfies Report);
