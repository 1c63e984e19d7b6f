import { createRequire } from "node:module";
import { type ResourceLimits, Worker } from "node:worker_threads";

/** The host's own flags, such as a loader or --input-type, would slow a worker or stop it starting. */
export const startWorker = (entry: "#worker" | "#trim-heap", resourceLimits?: ResourceLimits): Worker =>
  new Worker(createRequire(import.meta.url).resolve(entry), { execArgv: ["--no-warnings"], resourceLimits });
