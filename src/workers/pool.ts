import { availableParallelism } from "node:os";
import { clamp, countOf } from "../core/collections.ts";
import { PagewiseError } from "../core/errors.ts";
import { compilePdfium } from "../pdfium/compile.ts";
import { Job, type JobLimits } from "./job.ts";
import type { Source, TaskName, Tasks } from "./protocol.ts";
import { release } from "./shared-bytes.ts";
import { Thread } from "./thread.ts";

/** A worker silent for this long is stuck on a slow page, and another may start beside it for other files. */
const STALL_MS = 250;

const POOL_SIZE = clamp(availableParallelism(), 2, 4);

const closedError = (): PagewiseError => new PagewiseError("bad-argument", "The document is closed.");

/**
 * Spreads pages over workers. General pools stop a task only by time or signal; this one also has to keep files
 * open in workers, let workers take pages unprompted, and keep a slow file from holding up the others.
 */
export class Pool {
  private readonly size: number;
  private readonly threads = new Set<Thread>();
  /** The one that has waited longest comes first. */
  private readonly jobs = new Set<Job>();
  /** Files that have cost a worker. Each counts as having one worker more, which leaves room for the others. */
  private readonly costly = new WeakSet<Source>();
  private readonly closed = new WeakSet<Source>();
  private pdfium: Promise<WebAssembly.Module> | undefined;
  private recheck: NodeJS.Timeout | undefined;

  constructor(size = POOL_SIZE) {
    this.size = size;
  }

  /** Rejects only when the signal aborts or the engine cannot load. */
  async run<Name extends TaskName>(
    source: Source,
    task: Name,
    inputs: Tasks[Name]["input"][],
    limits: JobLimits,
  ): Promise<(Tasks[Name]["output"] | PagewiseError)[]> {
    limits.signal?.throwIfAborted();
    if (inputs.length === 0) return [];
    if (this.closed.has(source)) throw closedError();
    const job: Job = new Job(source, task, inputs, limits, () => this.forget(job));
    this.jobs.add(job);
    this.dispatch();
    return job.outcomes as Promise<Tasks[Name]["output"][]>;
  }

  /** Stops the work on a file and frees the workers' handles. */
  close(source: Source): void {
    this.closed.add(source);
    for (const job of this.jobs) {
      if (job.assignment.source === source) job.reject(closedError());
    }
    for (const thread of this.threads) thread.close(source.id);
    release(source.bytes);
  }

  private forget(job: Job): void {
    this.jobs.delete(job);
    for (const thread of this.threads) if (thread.job === job) thread.abandon();
  }

  private dispatch(): void {
    for (let job = this.nextJob(); job; job = this.nextJob()) {
      const { id } = job.assignment.source;
      const idle = [...this.threads].filter((thread) => thread.isIdle);
      const thread = idle.find(({ sources }) => sources.has(id)) ?? idle[0];
      if (!thread) {
        this.grow();
        return;
      }
      thread.assign(job);
      this.jobs.delete(job);
      this.jobs.add(job);
    }
  }

  /** A job with work left, of the file that has the fewest workers. No file gets more than the pool's size. */
  private nextJob(): Job | undefined {
    const busy = [...this.threads].flatMap(({ job }) => job ?? []);
    let best: Job | undefined;
    let fewest = this.size;
    for (const job of this.jobs) {
      const { source } = job.assignment;
      const workers =
        countOf(busy, (other) => other.assignment.source === source) + Number(this.size > 1 && this.costly.has(source));
      if (workers < fewest && job.hasUnclaimed && countOf(busy, (other) => other === job) < job.unfinished) {
        best = job;
        fewest = workers;
      }
    }
    return best;
  }

  private grow(): void {
    const threads = [...this.threads];
    const stalled = countOf(threads, ({ job, heardAt }) => job && performance.now() - heardAt > STALL_MS);
    const starting = countOf(threads, ({ isStarting }) => isStarting);
    if (threads.length < this.size + Math.min(stalled, this.size) && starting < this.jobs.size) this.start();
    this.recheck ??= setTimeout(() => {
      this.recheck = undefined;
      this.dispatch();
    }, STALL_MS).unref();
  }

  private start(): void {
    this.pdfium ??= compilePdfium();
    const onEnd = (thread: Thread, startFailure?: unknown): void => {
      this.threads.delete(thread);
      if (thread.job) this.costly.add(thread.job.assignment.source);
      if (startFailure) this.failToLoad(startFailure);
      else this.dispatch();
    };
    try {
      this.threads.add(new Thread(this.pdfium, { onIdle: () => this.dispatch(), onEnd }));
    } catch (error) {
      this.failToLoad(error);
    }
  }

  private failToLoad(cause: unknown): void {
    this.pdfium?.catch(() => {});
    this.pdfium = undefined;
    if (this.threads.size > 0) return;
    const error = new PagewiseError("engine", "Dependency clawpdf is required for PDF extraction", { cause });
    for (const job of this.jobs) job.reject(error);
  }
}
