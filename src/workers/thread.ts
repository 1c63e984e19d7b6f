import type { Worker } from "node:worker_threads";
import { PagewiseError } from "../core/errors.ts";
import { returnFreedMemory } from "./freed-memory.ts";
import type { Job } from "./job.ts";
import { type Report, readReport, type ToWorker } from "./protocol.ts";
import { startWorker } from "./start-worker.ts";

const IDLE_EXIT_MS = 30_000;
/** A worker whose job was stopped gets this long to finish its page, which is cheaper than replacing it. */
const GRACE_MS = 40;
/** Layout's own data, beside the WASM heap. A young space that holds a page's garbage saves copying it. */
const RESOURCE_LIMITS = { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 48 };

const DAMAGED = "damaged";

export interface ThreadEvents {
  onIdle(): void;
  /** `startFailure` is set when the engine never came up. */
  onEnd(thread: Thread, startFailure?: unknown): void;
}

/** One worker, as the pool sees it. */
export class Thread {
  job: Job | undefined;
  /** When it last showed progress. */
  heardAt = 0;
  isStarting = true;
  /** The files that it may have open. */
  readonly sources = new Set<number>();
  private readonly worker: Worker;
  private readonly id: number;
  private readonly events: ThreadEvents;
  private timer: NodeJS.Timeout | undefined;
  private hasEnded = false;

  constructor(pdfium: Promise<WebAssembly.Module>, events: ThreadEvents) {
    this.events = events;
    this.worker = startWorker("#worker", RESOURCE_LIMITS);
    this.id = this.worker.threadId;
    this.worker.on("message", (message) => this.receive(readReport(message)));
    this.worker.on("error", (error: NodeJS.ErrnoException) =>
      this.end(error.code === "ERR_WORKER_OUT_OF_MEMORY" ? "over the memory limit" : DAMAGED, error),
    );
    this.worker.on("exit", () => this.end(DAMAGED));
    pdfium.then(
      (module) => this.send({ type: "start", pdfium: module }),
      (error) => this.end(DAMAGED, error),
    );
  }

  get isIdle(): boolean {
    return !this.job && !this.isStarting;
  }

  assign(job: Job): void {
    this.job = job;
    this.sources.add(job.assignment.source.id);
    this.worker.ref();
    this.send(job.assignment);
    this.watch(job);
  }

  /** Its job no longer wants what it is doing. */
  abandon(): void {
    this.endIn(GRACE_MS, "stopped");
  }

  close(source: number): void {
    if (this.sources.delete(source)) this.send({ type: "close", source });
  }

  private send(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  private receive({ outcome, state }: Report): void {
    if (this.hasEnded) return;
    const { job } = this;
    this.isStarting = false;
    if (state === "busy") this.watch(job!);
    else if (state !== "broken") {
      this.job = undefined;
      this.worker.unref();
      this.endIn(IDLE_EXIT_MS, "idle");
    }
    if (outcome) {
      const { index, output, error } = outcome;
      job?.finish(index, error ? new PagewiseError(error.code, error.message, { cause: error.cause }) : output);
    }
    if (state === "idle") this.events.onIdle();
    else if (state !== "busy") this.end(state);
  }

  private watch({ inputMs, unfinished }: Job): void {
    this.heardAt = performance.now();
    if (unfinished > 0) this.endIn(inputMs, `over the ${inputMs / 1000} s limit for a page`);
  }

  private endIn(ms: number, reason: string): void {
    clearTimeout(this.timer);
    const timer = setTimeout(() => {
      // If the host's thread was held up, a report may be waiting, and is read before an immediate runs.
      setImmediate(() => this.timer === timer && this.end(reason));
    }, ms);
    this.timer = timer.unref();
  }

  private end(reason: string, cause?: unknown): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    clearTimeout(this.timer);
    void this.worker.terminate().then(returnFreedMemory);
    this.job?.failClaimsOf(this.id, new PagewiseError(reason === DAMAGED ? "damaged" : "limit", reason, { cause }));
    this.events.onEnd(this, this.isStarting ? (cause ?? new Error("The worker exited.")) : undefined);
  }
}
