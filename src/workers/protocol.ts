import type { ErrorCode } from "../core/errors.ts";
import type { DocumentDetails, Page } from "../core/page.ts";
import type { Drawing, DrawRequest } from "../pdfium/draw-page.ts";
import type { FileFacts } from "../pdfium/read-document.ts";

/** A file, in memory that all workers share. */
export interface Source {
  id: number;
  bytes: Uint8Array;
  password: string | undefined;
}

export interface PageRequest {
  page: number;
  minTextChars: number;
  words: boolean;
}

/** What a worker can do with a file. */
export interface Tasks {
  facts: { input: null; output: FileFacts };
  details: { input: null; output: DocumentDetails };
  read: { input: PageRequest; output: Page };
  draw: { input: DrawRequest; output: Drawing };
}

export type TaskName = keyof Tasks;

export const UNCLAIMED = 0;
export const WITHDRAWN = -1;

/** Workers take inputs for themselves, so that none waits on the host's thread between two pages. */
export interface Assignment {
  type: "work";
  source: Source;
  task: TaskName;
  inputs: unknown[];
  /** For each input: `UNCLAIMED`, `WITHDRAWN`, or the thread id of the worker that took it. */
  claims: Int32Array;
}

export type ToWorker = { type: "start"; pdfium: WebAssembly.Module } | Assignment | { type: "close"; source: number };

export interface Report {
  outcome?: { index: number; output?: unknown; error?: { code: ErrorCode; message: string; cause?: unknown } };
  /** A spent worker has grown too large, and a broken one has trapped. Both must be replaced. */
  state: "busy" | "idle" | "spent" | "broken";
}

/** A report may come as JSON, in which a page's many small objects pass faster than in a structured clone. */
export const readReport = (message: Report | string): Report =>
  typeof message === "string" ? JSON.parse(message) : message;
