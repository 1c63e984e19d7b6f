import { once } from "node:events";
import { startWorker } from "./start-worker.ts";

/** Workers that end within this time share one trimming. */
const DELAY_MS = 3000;

let isDue = false;

async function trimHeap(): Promise<void> {
  isDue = false;
  await once(startWorker("#trim-heap"), "exit");
}

/** glibc keeps what workers and the image library have freed until it is asked. Elsewhere the asking fails, at no loss. */
export function returnFreedMemory(): void {
  if (!isDue) setTimeout(() => trimHeap().catch(() => {}), DELAY_MS).unref();
  isDue = true;
}
