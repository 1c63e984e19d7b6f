import { addAbortListener } from "node:events";

export const TIMED_OUT = Symbol("timed out");

/** Stops `work` at the limit or on cancellation, and does not wait for work that ignores its signal. */
export async function withTimeLimit<T>(
  ms: number,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T | typeof TIMED_OUT> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const stopped = Promise.withResolvers<typeof TIMED_OUT>();
  const stop = (): void => {
    stopped.resolve(TIMED_OUT);
    controller.abort(signal?.reason);
  };
  using _timer = setTimeout(stop, ms);
  using _listener = signal && addAbortListener(signal, stop);
  const result = await Promise.race([stopped.promise, work(controller.signal)]);
  signal?.throwIfAborted();
  return result;
}
